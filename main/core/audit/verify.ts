import type { Core } from '../operation/context.ts';
import { plural } from '../platform/text.ts';
import { type Chained, hashOf } from './chain.ts';
import type { VerifyInput } from './schemas.ts';

interface Breach {
  kind: 'altered' | 'removed' | 'cut-off' | 'rewritten';
  /** The first row that is not as it was written. Null when that cannot be told. */
  row: number | null;
  /** The id of that row, or of the one that follows a gap. */
  id: string | null;
  message: string;
}

export interface Verification {
  intact: boolean;
  /** How many rows were found sound. */
  rows: number;
  /** The hash of the last of them. Kept elsewhere, it proves later that the log up to here is the same. */
  head: string | null;
  breach: Breach | null;
}

type Stored = Chained & { seq: number; id: string; origin: string; hash: string };

const BATCH = 5000;

function* inOrder({ store }: Core): Generator<Stored> {
  for (let after: number | undefined = -Infinity; after !== undefined; ) {
    const sql = `SELECT * FROM audit_log WHERE seq > @after ORDER BY seq LIMIT ${BATCH}`;
    const batch: Stored[] = store.all<Stored>(sql, { after });
    yield* batch;
    after = batch.at(-1)?.seq;
  }
}

const span = (first: number, last: number) =>
  first === last ? `Row ${first} is` : `Rows ${first} to ${last} are`;

/**
 * Walks the log and stops at the first row that is not as it was written. The hashes show a change. Row numbers
 * are never reused, so a gap shows a removal even when the rows written since are chained around it.
 */
export function verify(core: Core, input: VerifyInput): Verification {
  // Read first: a row that another process adds during the walk must not look like a lost one.
  const written = core.store.number("SELECT seq FROM sqlite_sequence WHERE name = 'audit_log'");
  const heads = new Map<string, string>();
  let rows = 0;
  let head: string | null = null;
  let anchored = input.head === undefined;
  const result = (breach: Breach | null): Verification => ({ intact: !breach, rows, head, breach });

  for (const stored of inOrder(core)) {
    const { seq, id, origin, hash } = stored;
    const named = `${id} (${stored.action} at ${stored.created_at})`;
    if (seq > rows + 1) {
      const message = `${span(rows + 1, seq - 1)} missing: removed or moved from before ${named}.`;
      return result({ kind: 'removed', row: rows + 1, id, message });
    }
    if (seq <= rows || hashOf(heads.get(origin) ?? '', stored) !== hash) {
      const message = `Row ${seq}, ${named}, does not fit the chain: it was edited, inserted or moved.`;
      return result({ kind: 'altered', row: seq, id, message });
    }
    heads.set(origin, hash);
    head = hash;
    rows += 1;
    anchored ||= hash === input.head;
  }
  if (rows < written) {
    const message = `${span(rows + 1, written)} missing: the end of the log was cut off.`;
    return result({ kind: 'cut-off', row: rows + 1, id: null, message });
  }
  if (anchored) return result(null);
  const message = `The given head is not among this log's ${plural(rows, 'row')}: the log was cut back or rewritten, or the hash is another store's.`;
  return result({ kind: 'rewritten', row: null, id: null, message });
}
