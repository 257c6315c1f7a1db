import { indexedTerms, indexReflection } from '../../memory/search-index.ts';
import { splitList } from '../../platform/text.ts';
import type { Row } from '../format/tables.ts';
import { insertRow, type Merging } from './rows.ts';

/** A reflection that is new here. */
export interface Arrival {
  row: Row;
  post?: Row | undefined;
  terms: string;
}

export const termsOf = ({ text, tags }: Row) =>
  indexedTerms({ text: String(text), tags: splitList(String(tags)) });

/**
 * Stores a batch's new reflections in one statement, and then indexes them. The table has a trigger, so a
 * statement for each would keep a journal of its own, and make FTS5 write out what it had gathered.
 */
export function storeArrivals(merging: Merging, arrivals: readonly Arrival[]): void {
  const { tx, context } = merging;
  if (arrivals.length === 0) return;
  const names = [...new Set(arrivals.flatMap(({ row }) => Object.keys(row)))];
  const rows = JSON.stringify(arrivals.map(({ row }) => names.map((name) => row[name] ?? null)));
  const { lastInsertRowid } = tx.run(
    `INSERT INTO reflections (${names.join()})
     SELECT ${names.map((_, index) => `value ->> ${index}`).join()} FROM jsonb_each(@rows)`,
    { rows },
  );
  // Under the write lock, they were numbered one after the other.
  const first = Number(lastInsertRowid) - arrivals.length + 1;
  for (const [index, { post }] of arrivals.entries())
    if (post) insertRow(merging, 'posts', { seq: first + index, ...post });

  // Boosts may have come in an earlier import.
  const boosted =
    'SELECT id FROM reflections r WHERE seq >= @first AND EXISTS (SELECT 1 FROM boosts WHERE reflection_id = r.id)';
  for (const id of context.store.column<string>(boosted, { first })) totalBoosts(merging, id);

  widenIndexBuffer(merging);
  for (const [index, { row, terms }] of arrivals.entries()) indexRow(merging, first + index, row, terms);
}

/** Room for a whole batch, where FTS5 would write after each megabyte and then have more to merge. */
export function widenIndexBuffer({ tx }: Pick<Merging, 'tx'>): void {
  tx.run(`INSERT INTO reflection_index (reflection_index, rank) VALUES ('hashsize', ${16 * 2 ** 20})`);
}

export function indexRow({ tx }: Merging, seq: number, row: Row, terms: string): void {
  const archived_at = row.archived_at == null ? null : String(row.archived_at);
  indexReflection(tx, { seq, repo: String(row.repo), text: String(row.text), tags: [], archived_at }, terms);
}

export function totalBoosts({ tx }: Merging, id: string): void {
  tx.run(
    `INSERT OR REPLACE INTO boost_totals SELECT r.seq, count(*), max(b.created_at)
     FROM reflections r JOIN boosts b ON b.reflection_id = r.id WHERE r.id = @id GROUP BY r.seq`,
    { id },
  );
}
