import { resolveRepo } from '../agents/repos.ts';
import type { Context, Core } from '../operation/context.ts';
import { dateRange } from '../platform/dates.ts';
import { LegionError } from '../platform/errors.ts';
import { cut } from '../platform/text.ts';
import { type DecisionLink, decisionLinks } from './decisions.ts';
import { type Reflection, requireInRepo, requireReflection, selectReflections } from './reflection.ts';
import type { ConsultInput, RecallInput } from './schemas.ts';
import { inScope, type Scope, type Shelf, search } from './search.ts';
import { atTier, type Tier } from './tiers.ts';

export interface Recalled extends Reflection {
  /** Zero where nothing was ranked: by id, by domain or by age. */
  score: number;
  /** Whether `text` was shortened by a tier or a preview. */
  truncated: boolean;
  links: DecisionLink[];
}

export interface Recollection {
  /** `(all)` for a consult. */
  repo: string;
  query: string;
  reflections: Recalled[];
}

type Flag = keyof RecallInput;
const EXCLUSIVE: readonly (readonly Flag[])[] = [
  ['id', 'domain', 'context'],
  ['id', 'domain', 'latest'],
  ['archives', 'include-archives'],
  ['tier', 'preview'],
];

export function recall(context: Context, input: RecallInput): Recollection {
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
  const found = select(context, scope, input).map((note) => present(context, note, input));
  const floor = input.id === undefined ? (input['min-score'] ?? 0) : 0;
  return { repo, query: input.context ?? '', reflections: found.filter(({ score }) => score >= floor) };
}

function select(
  core: Core,
  scope: Scope & { repo: string },
  input: RecallInput,
): (Reflection & { score?: number })[] {
  if (input.id !== undefined) return byId(core, scope, input.id);
  if (input.domain !== undefined) return newest(core, scope, input.limit, input.domain.toLowerCase());
  if (input.latest) return newest(core, scope, input.limit, null);
  return search(core, input.context ?? '', scope, input.limit);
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

export function consult(context: Context, input: ConsultInput): Recollection {
  const scope: Scope = { repo: null, shelf: 'hot', range: dateRange(input, context.clock()) };
  const hits = search(context, input.context, scope, input.limit);
  return {
    repo: '(all)',
    query: input.context,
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
  };
}
