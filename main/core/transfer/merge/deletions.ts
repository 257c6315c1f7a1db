import { findReflection, type Reflection, selectReflections } from '../../memory/reflection.ts';
import { heirOf } from '../../memory/roots.ts';
import { unindexReflection } from '../../memory/search-index.ts';
import { dropConflicts } from '../../store/facts.ts';
import type { Store } from '../../store/store.ts';
import { isDeletable } from '../format/entry.ts';
import type { Row } from '../format/tables.ts';
import { setAside } from './identity.ts';
import type { Merging } from './rows.ts';

/** What has been deleted. `catchUp` adds what has been since, by this import or by anyone. */
export function deletionReader(store: Store): { catchUp(): void; has: Merging['isDeleted'] } {
  const deleted = new Map<string, Set<unknown>>();
  let after = 0;
  return {
    catchUp() {
      const sql = 'SELECT rowid, table_name, key FROM deletions WHERE rowid > @after ORDER BY rowid';
      for (const row of store.all<{ rowid: number; table_name: string; key: string }>(sql, { after })) {
        deleted.set(row.table_name, (deleted.get(row.table_name) ?? new Set()).add(row.key));
        after = row.rowid;
      }
    },
    has: (table, id) => deleted.get(table)?.has(id) ?? false,
  };
}

/** Carries out a deletion that was made elsewhere, and gives whether its row was here. */
export function applyDeletion(merging: Merging, deletion: Row, relink = relinkQuietly): boolean {
  const { context, tx, clash } = merging;
  const table = deletion.table_name;
  const ours =
    isDeletable(table) && context.store.get<Row>(`SELECT * FROM ${table} WHERE id = @key`, deletion);
  if (!ours) return false;
  const reflection = table === 'reflections' && findReflection(context, String(ours.id));
  if (reflection) {
    relink(merging, reflection);
    unindexReflection(tx, reflection);
  }
  if (table === 'documents') tx.run('DELETE FROM document_index WHERE rowid = @seq', ours);
  tx.run(`DELETE FROM ${table} WHERE id = @id`, ours);
  dropConflicts(context.store, tx, String(ours.id));
  tx.changed(table, String(ours.id));
  clash(`${table} ${ours.id}: it was deleted where the file came from, and now is here too.`);
  return true;
}

/** As `forget` does. The clocks of what followed it stay, so that the file's word on these same rows is the later. */
function relinkQuietly(merging: Merging, deleted: Reflection): void {
  const { context, tx } = merging;
  const { id } = deleted;
  const children = selectReflections(context, 'WHERE r.parent_id = @id ORDER BY r.seq', { id });
  const heir = heirOf(context, deleted, children);
  for (const child of children) {
    const parent_id = heir && child !== heir ? heir.id : deleted.parent_id;
    tx.run('UPDATE reflections SET parent_id = @parent_id WHERE id = @id', { id: child.id, parent_id });
    tx.changed('reflections', child.id);
  }
  if (heir && deleted.archived_at) setAside(merging, heir);
}
