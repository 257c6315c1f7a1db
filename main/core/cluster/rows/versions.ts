import { keyOf, type Row, type TableName } from '../../transfer/format/tables.ts';
import { recordLost } from '../../transfer/merge/conflicts.ts';
import { joinRows } from '../../transfer/merge/join.ts';
import { findRow, insertRow, type Merging, updateRow } from '../../transfer/merge/rows.ts';

/** The row that two versions make. It keeps what lost, and sends ours where the sender would not learn of it. */
export function joinVersions({ tx }: Merging, table: TableName, ours: Row, theirs: Row): Row {
  const { row, lost, corrects } = joinRows(table, ours, theirs);
  const key = keyOf(table, row);
  recordLost(tx, table, key, lost);
  // The server's copy under an old number would make a machine that joins later see the collision again.
  const isMoved = (table === 'issues' || table === 'pulls') && row.number !== ours.number;
  if (corrects || isMoved) tx.changed(table, key);
  return row;
}

/** Gives whether the store changed. */
export function takeRow(merging: Merging, table: TableName, theirs: Row): boolean {
  const ours = findRow(merging, table, theirs);
  if (ours) return updateRow(merging, table, joinVersions(merging, table, ours, theirs), ours);
  insertRow(merging, table, theirs);
  return true;
}
