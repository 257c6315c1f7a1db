import { v5 } from 'uuid';
import { timeAt } from '../../store/facts.ts';
import type { Transaction } from '../../store/store.ts';
import type { Lost } from './join.ts';

/** Never change it: every machine has to arrive at the same id. */
const NAMESPACE = Buffer.from('b3a4d1e27c5f4a08921e6d7f0c8b5a34', 'hex');

/** The id of a row that several machines may each write, and that is to be there once. */
export const commonId = (...parts: unknown[]) => v5(Buffer.from(JSON.stringify(parts)), NAMESPACE);

/** Keeps the edits that a merge passed over. They travel, since another machine may see only the outcome. */
export function recordLost(tx: Transaction, table: string, key: string, lost: readonly Lost[]): void {
  for (const { field, value, origin, hlc } of lost) {
    const id = commonId(table, key, field, origin, hlc);
    const { changes } = tx.run(
      'INSERT OR IGNORE INTO conflicts VALUES (@id, @origin, @hlc, @created_at, @table, @key, @field, @value)',
      { id, origin, hlc, created_at: timeAt(hlc), table, key, field, value },
    );
    if (changes) tx.changed('conflicts', id);
  }
}
