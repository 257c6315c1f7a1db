import type { Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { cut, preview, splitList } from '../platform/text.ts';
import type { Params } from '../store/store.ts';

/** Domains with a meaning to Legion. Any other is just a label. */
export const IDENTITY = 'identity';
export const WORKFLOW = 'workflow';
export const CHECKPOINT = 'checkpoint';

/** A stored note. With the audience `team` it is also a post on the bullpen. */
export interface Reflection {
  /** Arrival order in this store. */
  seq: number;
  id: string;
  repo: string;
  audience: 'self' | 'team';
  text: string;
  domain: string | null;
  tags: string[];
  parent_id: string | null;
  branch: string | null;
  session_id: string | null;
  created_at: string;
  archived_at: string | null;
  /** How often it was boosted. Recalling alone does not count. */
  recall_count: number;
  last_recalled_at: string | null;
}

export type Row<Value extends Reflection> = Omit<Value, 'tags'> & { tags: string };

/** The columns of a `Reflection`, given `reflections r` and `BOOSTS`. */
export const REFLECTION_COLUMNS = `r.seq, r.id, r.repo, r.audience, r.text, r.domain, r.tags, r.parent_id,
  r.branch, r.session_id, r.created_at, r.archived_at,
  coalesce(b.count, 0) AS recall_count, b.last_at AS last_recalled_at`;
export const BOOSTS = 'LEFT JOIN boost_totals b ON b.seq = r.seq';

/** The reflections that `clauses` (WHERE onwards, over `r` and `b`) select. */
export function selectReflections({ store }: Core, clauses: string, params: Params = {}): Reflection[] {
  return store
    .all<Row<Reflection>>(`SELECT ${REFLECTION_COLUMNS} FROM reflections r ${BOOSTS} ${clauses}`, params)
    .map((row) => ({ ...row, tags: splitList(row.tags) }));
}

export function findReflection(core: Core, id: string): Reflection | undefined {
  return selectReflections(core, 'WHERE r.id = @id', { id })[0];
}

export function newestSeq({ store }: Core): number {
  return store.number('SELECT max(seq) FROM reflections');
}

const MIN_PREFIX = 4;
const MAX_CANDIDATES = 10;

/** The reflection with this id, or the only one whose id starts so. */
export function requireReflection(core: Core, given: string): Reflection {
  const prefix = given.toLowerCase();
  const [first, ...others] = selectReflections(
    core,
    `WHERE r.id >= @prefix AND r.id < @prefix || '~' ORDER BY r.id LIMIT ${MAX_CANDIDATES + 1}`,
    { prefix },
  );
  if (!first || prefix.length < MIN_PREFIX) {
    throw new LegionError(
      'ReflectionNotFound',
      `ReflectionNotFound: no reflection or post has the id "${cut(given, 60)}". Give a whole id or at least ${MIN_PREFIX} characters of one; \`legion recall\` and \`legion bullpen\` show them.`,
    );
  }
  if (others.length === 0) return first;
  const lines = [first, ...others]
    .slice(0, MAX_CANDIDATES)
    .map(({ id, repo, text }) => `  ${id} [${repo}] ${preview(text, 60)}`);
  if (others.length === MAX_CANDIDATES) lines.push('  ... and more');
  throw new LegionError('AmbiguousId', `"${given}" is ambiguous. Give more of the id:\n${lines.join('\n')}`);
}

export function requireInRepo(reflection: Reflection, repo: string): void {
  if (reflection.repo.toLowerCase() === repo.toLowerCase()) return;
  throw new LegionError(
    'ReflectionRepoMismatch',
    `ReflectionRepoMismatch: ${reflection.id} belongs to ${reflection.repo}, not ${repo}. Check the id, or name that repo with --repo.`,
  );
}
