import { IDENTITY, type Reflection, selectReflections } from '../../memory/reflection.ts';
import { IS_DISPLACED, IS_ROOT } from '../../memory/roots.ts';
import type { Core } from '../../operation/context.ts';
import { editsOf, lastEdit } from '../../store/edits.ts';
import { NO_ROW } from '../../store/outbox.ts';
import type { SqlValue, Store } from '../../store/store.ts';
import type { Row } from '../../transfer/format/tables.ts';
import { shelve } from '../../transfer/merge/identity.ts';
import { compare } from '../../transfer/merge/join.ts';

// Of a repo's roots, all but one are archived. That is worked out on each machine and never sent, because one
// that has seen only half of a replacement would archive the wrong root for everyone.

/** A reflection's row as its authors left it. */
export function asWritten(store: Store, row: Row): Row {
  const sql = 'SELECT 1 FROM displaced_roots WHERE id = @id AND archived_at = @archived_at';
  return row.archived_at !== null && store.number(sql, row) ? { ...row, archived_at: null } : row;
}

/** One that was written as a root comes before a link that has lost its own, and then the last to come alive. */
function rankOf(root: Row): SqlValue[] {
  const { born, fields } = editsOf(root);
  const since = Math.max(born, lastEdit(fields.domain).hlc, lastEdit(fields.archived).hlc);
  return [Number(root.parent_id === null && !fields.parent), since, String(root.id)];
}

export function keepOneRoot(core: Core): void {
  const { store } = core;
  const roots = store.all<Row>(
    `SELECT id, lower(repo) AS repo, parent_id, created_at, hlc, edits FROM reflections r
     WHERE r.domain = '${IDENTITY}' AND (r.archived_at IS NULL OR ${IS_DISPLACED}) AND ${IS_ROOT}`,
  );
  const wanted = new Map<string, string>();
  for (const rivals of Map.groupBy(roots, ({ repo }) => repo).values()) {
    const [kept, ...others] = rivals.sort((a, b) => compare(rankOf(b), rankOf(a)));
    for (const { id } of others) wanted.set(String(id), String(kept?.created_at));
  }
  const affected = selectReflections(
    core,
    `WHERE r.id IN (SELECT id FROM displaced_roots UNION SELECT value FROM json_each(@ids))
       AND (r.archived_at IS NULL OR ${IS_DISPLACED})`,
    { ids: JSON.stringify([...wanted.keys()]) },
  );
  for (const root of affected) displace(core, root, wanted.get(root.id) ?? null);
}

function displace({ store }: Core, root: Reflection, archived_at: string | null): void {
  if (root.archived_at === archived_at) return;
  store.write((tx) => {
    shelve({ tx }, root, archived_at, NO_ROW);
    const { id } = root;
    if (archived_at)
      tx.run('INSERT OR REPLACE INTO displaced_roots VALUES (@id, @archived_at)', { id, archived_at });
    else tx.run('DELETE FROM displaced_roots WHERE id = @id', { id });
  });
}
