import { badLine } from '../../transfer/format/columns.ts';
import { headOf } from '../../transfer/format/entry.ts';
import type { Row } from '../../transfer/format/tables.ts';
import { insertRow, type Merging } from '../../transfer/merge/rows.ts';
import type { Incoming } from './unpack.ts';

/** Adds an audit row to its origin's chain. One that is early waits, so that the log verifies at every moment. */
export function chainOn(merging: Merging, { row, follows }: Incoming): boolean {
  const { store } = merging.context;
  const hashOf = (id: unknown) =>
    store.column<string>('SELECT hash FROM audit_log WHERE id = @id', { id: String(id) })[0];
  const known = hashOf(row.id);
  if (known !== undefined && known !== row.hash)
    throw badLine('Another audit row has its id: the same legion.db was moved in on two machines.');
  if (known === undefined) {
    const previous = follows?.hash ?? '';
    const isPassed = previous !== headOf(store, row) && (!follows || hashOf(follows.id) === previous);
    if (isPassed)
      throw badLine(
        "It forks its machine's audit chain: a data directory was copied, and both copies were used.",
      );
    merging.tx.run('INSERT OR IGNORE INTO early_audit VALUES (@id, @origin, @previous, @fields)', {
      ...row,
      previous,
      fields: JSON.stringify(row),
    });
  }
  return release(merging, row);
}

/** Adds the waiting rows that go on from the end of an origin's chain, and gives whether there was one. */
function release(merging: Merging, { origin = null }: Row): boolean {
  const { context, tx } = merging;
  // An import may have brought some of them.
  const sql = `SELECT fields FROM early_audit early WHERE origin = @origin AND follows = @head
    AND NOT EXISTS (SELECT 1 FROM audit_log WHERE id = early.id)`;
  for (let added = false; ; added = true) {
    const [fields] = context.store.column<string>(sql, { origin, head: headOf(context.store, { origin }) });
    if (!fields) return added;
    const row = JSON.parse(fields) as Row;
    insertRow(merging, 'audit_log', row);
    tx.run('DELETE FROM early_audit WHERE id = @id', row);
  }
}
