import { keyValues } from '../../store/outbox.ts';
import type { Store } from '../../store/store.ts';
import { keyColumns, type Row, type TableName } from '../../transfer/format/tables.ts';
import { findRow } from '../../transfer/merge/rows.ts';
import { asWritten } from './identity.ts';
import { type Parcel, travellingPart } from './parcel.ts';

/** The present state of the row that the change log calls `key`. A wake that is under way has none to send. */
export function pack(store: Store, table: TableName, key: string): Parcel[] {
  const values = keyValues(key);
  const named = Object.fromEntries(keyColumns(table).map((name, index) => [name, values[index] ?? null]));
  const found = findRow({ context: { store } }, table, named);
  if (!found) return [{ table, key, body: null }];
  if (table === 'wake_attempts' && found.ended_at === null) return [];
  const row = travellingPart(table, table === 'reflections' ? asWritten(store, found) : found);
  return [{ table, key, body: { ...row, ...nestedIn(store, table, found) } }];
}

export function postOf(store: Store, reflection: Row): Row | undefined {
  const post = store.get<Row>('SELECT * FROM posts WHERE seq = @seq', reflection);
  return post && travellingPart('reflections', post);
}

/** What a row cannot be read or checked without, since nothing else is sure to have arrived. */
function nestedIn(store: Store, table: TableName, row: Row): object | undefined {
  if (table === 'reflections' && row.audience === 'team') return { post: postOf(store, row) };
  if (table === 'documents')
    return { current: store.get('SELECT * FROM document_revisions WHERE id = @revision_id', row) };
  if (table !== 'audit_log') return undefined;
  const sql =
    'SELECT id, hash FROM audit_log WHERE origin = @origin AND seq < @seq ORDER BY seq DESC LIMIT 1';
  return { follows: store.get(sql, row) ?? null };
}
