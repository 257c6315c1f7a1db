import type { Core } from '../operation/context.ts';
import { dateRange } from '../platform/dates.ts';
import { LegionError } from '../platform/errors.ts';
import { cut, splitList } from '../platform/text.ts';
import type { SqlValue } from '../store/store.ts';
import type { Filters, ListInput } from './schemas.ts';

export interface AuditRow {
  /** Its place in this store's log, from 1. */
  row: number;
  id: string;
  timestamp: string;
  /** `operator`, or `agent:<name>`. */
  actor: string;
  /** The repo that the action concerned. */
  agent: string;
  action: string;
  target_type: string;
  target_ref: string;
  task_id: string | null;
  source_type: string;
  /** JSON text. */
  details: string | null;
  outcome: string;
  origin: string;
  hlc: number;
  created_at: string;
  hash: string;
}

const COLUMNS = `seq AS row, id, created_at AS timestamp, actor, agent, action, target_type, target_ref, task_id,
  source_type, details, outcome, origin, hlc, created_at, hash`;

const MAX_ALTERNATIVES = 20;

function alternatives(flag: string, list: string | undefined): string[] | undefined {
  if (list === undefined) return undefined;
  const values = splitList(list);
  if (values.length >= 1 && values.length <= MAX_ALTERNATIVES) return values;
  throw new LegionError('Usage', `${flag} takes from 1 to ${MAX_ALTERNATIVES} values, separated by commas.`);
}

/** The filters that are set, the likeliest to be narrow first. SQLite has no statistics to choose an index by. */
function testsOf({ target, action, outcome, repo, actor, 'target-type': type }: Filters) {
  const one = (value: string | undefined) => (value === undefined ? undefined : [value]);
  const who = actor === undefined || /^(operator$|agent:)/i.test(actor) ? actor : `agent:${actor}`;
  return [
    { index: 'target', column: 'target_ref', values: one(target?.replace(/^#/, '')) },
    { index: 'action', column: 'action', values: alternatives('--action', action) },
    { index: 'repo', column: 'agent', values: one(repo?.normalize('NFC')) },
    { index: 'actor', column: 'actor', values: one(who) },
    { index: 'outcome', column: 'outcome', values: alternatives('--outcome', outcome) },
    { index: 'target_type', column: 'target_type', values: one(type) },
  ].flatMap(({ values, ...test }) => (values ? [{ ...test, values }] : []));
}

/** Newest first. */
export function selectRows(
  { store, clock }: Core,
  filters: Filters,
  limit: number,
  before?: number,
): AuditRow[] {
  const range = dateRange(filters, clock());
  const params: Record<string, SqlValue> = { from: range.from ?? '', until: range.before ?? 'Z', limit };
  const tests = testsOf(filters);
  const where = tests.map(({ column, values }) => {
    for (const [n, value] of values.entries()) params[`${column}${n}`] = value;
    return `${column} COLLATE NOCASE IN (${values.map((_, n) => `@${column}${n}`).join()})`;
  });
  if (before !== undefined) {
    params.before = before;
    where.push('(created_at, seq) < (SELECT created_at, seq FROM audit_log WHERE seq = @before)');
  }
  return store.all<AuditRow>(
    `SELECT ${COLUMNS} FROM audit_log INDEXED BY audit_log_by_${tests[0]?.index ?? 'time'}
     WHERE ${[...where, 'created_at >= @from AND created_at < @until'].join(' AND ')}
     ORDER BY created_at DESC, seq DESC LIMIT @limit`,
    params,
  );
}

/** One page. `next` is the `before` of the page after it, and null on the last. */
export function list(
  core: Core,
  { limit, before, ...filters }: ListInput,
): { rows: AuditRow[]; next: number | null } {
  const found = selectRows(core, filters, limit + 1, before);
  const rows = found.slice(0, limit);
  return { rows, next: found.length > limit ? (rows.at(-1)?.row ?? null) : null };
}

export function view({ store }: Core, { id }: { id: string }): AuditRow {
  const row = store.get<AuditRow>(`SELECT ${COLUMNS} FROM audit_log WHERE id = @id`, { id });
  if (row) return row;
  throw new LegionError('NotFound', `The audit log has no row with the id "${cut(id, 60)}".`);
}

/** The values in use, for the control room's filters. */
export function facets({ store }: Core): Record<'repos' | 'actors' | 'actions', string[]> {
  // Hops from one value to the next in the column's index, so the length of the log does not matter.
  const used = (column: string) =>
    store.column<string>(
      `WITH RECURSIVE hop(value) AS (
         SELECT min(${column} COLLATE NOCASE) FROM audit_log
         UNION ALL
         SELECT (SELECT min(${column} COLLATE NOCASE) FROM audit_log WHERE ${column} COLLATE NOCASE > value)
         FROM hop WHERE value IS NOT NULL
       ) SELECT value FROM hop WHERE value IS NOT NULL`,
    );
  return { repos: used('agent'), actors: used('actor'), actions: used('action') };
}
