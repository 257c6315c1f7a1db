import { resolveRepo } from '../agents/repos.ts';
import type { Scope, Shelf } from '../meaning/question.ts';
import type { Context, Core } from '../operation/context.ts';
import { ALL_TIME, dateRange } from '../platform/dates.ts';
import { LegionError } from '../platform/errors.ts';
import { cut } from '../platform/text.ts';
import { type DecisionLink, decisionLinks } from './decisions.ts';
import { cosineSearch, hybridSearch } from './hybrid.ts';
import { type LaterLink, laterLink } from './later.ts';
import type { Score } from './rank.ts';
import { type Reflection, requireInRepo, requireReflection, selectReflections } from './reflection.ts';
import { ALL_REPOS } from './render.ts';
import type { ConsultInput, RecallInput, SimilarInput } from './schemas.ts';
import { inScope } from './search.ts';
import { atTier, type Tier } from './tiers.ts';

export interface Recalled extends Reflection, Partial<Score> {
  /** Zero where nothing was ranked: by id, by domain or by age. */
  score: number;
  /** Whether `text` was shortened by a tier or a preview. */
  truncated: boolean;
  links: DecisionLink[];
  later: LaterLink | null;
}

export interface Recollection {
  /** `(all)` across repos. */
  repo: string;
  query: string;
  reflections: Recalled[];
}

type Flag = keyof RecallInput;
const EXCLUSIVE: readonly (readonly Flag[])[] = [
  ['id', 'domain', 'context'],
  ['id', 'domain', 'latest', 'cosine-only'],
  ['archives', 'include-archives'],
  ['tier', 'preview'],
];

export async function recall(context: Context, input: RecallInput): Promise<Recollection> {
  const given = (flag: Flag) => input[flag] !== undefined && input[flag] !== false;
  for (const flags of EXCLUSIVE) {
    const [first, second] = flags.filter(given);
    if (second) throw new LegionError('Usage', `--${first} cannot be combined with --${second}.`);
  }
  if (!(['context', 'latest', 'domain', 'id'] as const).some(given)) {
    throw new LegionError(
      'Usage',
      'Say what to recall: --context "<words>", --latest, --domain <name> or --id <id>.',
    );
  }
  const repo = resolveRepo(context, input.repo);
  const shelf: Shelf = input.archives ? 'archived' : input['include-archives'] ? 'both' : 'hot';
  const scope = { repo, shelf, range: dateRange(input, context.clock()) };
  const found = (await select(context, scope, input)).map((note) => present(context, note, input));
  const floor = input.id === undefined && !input['cosine-only'] ? (input['min-score'] ?? 0) : 0;
  return { repo, query: input.context ?? '', reflections: found.filter(({ score }) => score >= floor) };
}

function select(
  core: Context,
  scope: Scope & { repo: string },
  input: RecallInput,
): Reflection[] | Promise<Reflection[]> {
  if (input.id !== undefined) return byId(core, scope, input.id);
  if (input.domain !== undefined) return newest(core, scope, input.limit, input.domain.toLowerCase());
  if (input.latest) return newest(core, scope, input.limit, null);
  const { context: query = '', limit } = input;
  return input['cosine-only']
    ? cosineSearch(core, query, scope, { limit, least: input['min-score'] })
    : hybridSearch(core, query, scope, limit);
}

/** The newest of a domain or, with none, the newest that are not posts. */
export function newest(core: Core, scope: Scope, limit: number, domain: string | null): Reflection[] {
  return selectReflections(
    core,
    `WHERE ${inScope(scope)} AND ${domain === null ? "r.audience = 'self'" : 'r.domain = @domain'}
     ORDER BY r.created_at DESC, r.seq DESC LIMIT @limit`,
    { repo: scope.repo, domain, limit, ...scope.range },
  );
}

function byId(core: Core, scope: Scope & { repo: string }, given: string): Reflection[] {
  const reflection = requireReflection(core, given);
  requireInRepo(reflection, scope.repo);
  const { id, archived_at } = reflection;
  const found = selectReflections(core, `WHERE r.id = @id AND ${inScope(scope)}`, {
    id,
    repo: scope.repo,
    ...scope.range,
  });
  if (found.length > 0) return found;
  const why =
    scope.shelf === (archived_at ? 'hot' : 'archived')
      ? `is ${archived_at ? 'archived' : 'not archived'}. Use --include-archives`
      : 'is outside those dates. Leave them out';
  throw new LegionError('ReflectionNotFound', `ReflectionNotFound: ${id} ${why}.`);
}

export async function consult(context: Context, input: ConsultInput): Promise<Recollection> {
  const scope: Scope = { repo: null, shelf: 'hot', range: dateRange(input, context.clock()) };
  const hits = await hybridSearch(context, input.context, scope, input.limit);
  return {
    repo: ALL_REPOS,
    query: input.context,
    reflections: hits
      .filter(({ score }) => score >= (input['min-score'] ?? 0))
      .map((hit) => present(context, hit, input)),
  };
}

export async function similar(context: Context, input: SimilarInput): Promise<Recollection> {
  const { id, seq, repo, text } = requireReflection(context, input.id);
  const scope: Scope = { repo: input['cross-repo'] ? null : repo, shelf: 'hot', range: ALL_TIME };
  const hits = await cosineSearch(context, text, scope, {
    limit: input.limit,
    least: input['min-score'],
    except: seq,
  });
  return {
    repo: scope.repo ?? ALL_REPOS,
    query: `similar:${id}`,
    reflections: hits.map((hit) => present(context, hit, input)),
  };
}

export function present(
  core: Core,
  note: Reflection & { score?: number },
  { tier = 'full', preview }: { tier?: Tier | undefined; preview?: number | undefined },
): Recalled {
  const text = preview === undefined ? atTier(note.text, tier) : cut(note.text, preview);
  return {
    ...note,
    text,
    score: note.score ?? 0,
    truncated: text !== note.text,
    links: decisionLinks(core, note),
    later: laterLink(core, note),
  };
}
