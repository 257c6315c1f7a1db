import { relink } from '../../memory/curate.ts';
import { DEPENDANTS } from '../../memory/dependants.ts';
import type { Core } from '../../operation/context.ts';
import { rowKeySql } from '../../store/outbox.ts';
import type { Store } from '../../store/store.ts';
import { keyColumns, type Row, type TableName } from '../../transfer/format/tables.ts';
import { applyDeletion } from '../../transfer/merge/deletions.ts';
import type { Merging } from '../../transfer/merge/rows.ts';
import { asWritten } from './identity.ts';

/** The columns that name the row which a row is about, and goes with. */
export const ABOUT: Partial<Record<TableName, readonly string[]>> = {
  ...DEPENDANTS,
  wake_marks: ['signal_id'],
  conflicts: ['key'],
};

export function isDeleted(store: Store, id: unknown): boolean {
  return store.number('SELECT 1 FROM deletions WHERE key = @id', { id: String(id) }) === 1;
}

/** Whether the row, or what it is about, has been deleted. */
export function isGone(store: Store, table: TableName, row: Row): boolean {
  return ['id', ...(ABOUT[table] ?? [])].some((column) => column in row && isDeleted(store, row[column]));
}

/**
 * Each row that goes is logged as this machine's change, which takes its own copy off the server. What followed
 * a reflection is relinked by a real edit, since the machine that forgot it may not have known of them all.
 * Gives whether the row was here.
 */
export function carryOut(merging: Merging, deletion: Row): boolean {
  const { context } = merging;
  const wasHere = applyDeletion(merging, deletion, (_, deleted) => {
    const { archived_at } = asWritten(context.store, { id: deleted.id, archived_at: deleted.archived_at });
    relink(context, { ...deleted, archived_at: archived_at ? deleted.archived_at : null });
  });
  dropDependants(context, [String(deletion.key)]);
  return wasHere;
}

export function dropDependants({ store }: Core, ids: readonly string[]): void {
  if (ids.length === 0) return;
  store.write((tx) => {
    const params = { ids: JSON.stringify(ids) };
    for (const [table, columns] of Object.entries(ABOUT) as [TableName, string[]][]) {
      const where = columns.map((name) => `${name} IN (SELECT value FROM json_each(@ids))`).join(' OR ');
      const sql = `DELETE FROM ${table} WHERE ${where} RETURNING ${rowKeySql(...keyColumns(table))}`;
      for (const key of store.column<string>(sql, params)) tx.changed(table, key);
    }
    tx.run('DELETE FROM displaced_roots WHERE id IN (SELECT value FROM json_each(@ids))', params);
  });
}
