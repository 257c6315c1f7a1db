import type { Core } from '../../operation/context.ts';
import { messageOf } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/jsonl.ts';
import type { Store } from '../../store/store.ts';
import { columnsOf, rowReader } from '../../transfer/format/columns.ts';
import { POST_CHECKS, type Row, type TableName, tableOf } from '../../transfer/format/tables.ts';
import { termsOf, totalBoosts } from '../../transfer/merge/arrivals.ts';
import { applyDeletion, deletionReader } from '../../transfer/merge/deletions.ts';
import { MemoryMerge } from '../../transfer/merge/memory.ts';
import { mergeRow } from '../../transfer/merge/rows.ts';
import { keyOf, type Parcel, TRAVELLING } from './parcel.ts';

export type { Parcel };

export interface Received {
  applied: number;
  refused: { table: string; key: string; reason: string }[];
}

const UNSENT = `FROM changes WHERE seq > @afterSeq AND NOT received
  AND table_name IN (${TRAVELLING.map((table) => `'${table}'`).join()})`;

function parcelsOf({ store }: Core, table: TableName, where: string, key = ''): Parcel[] {
  const sql = `SELECT * FROM ${table} WHERE ${tableOf(table).only ?? 'true'} AND ${where}`;
  return store.all<Row>(sql, { key }).map(({ seq = null, ...row }) => {
    const found = table === 'reflections' && store.get<Row>('SELECT * FROM posts WHERE seq = @seq', { seq });
    const { seq: _, ...post } = found || {};
    return { table, key: keyOf(table, row), body: found ? { ...row, post } : row };
  });
}

/** The rows that changed here after `afterSeq`, and the place in the change log that they cover. */
export function unsent(core: Core, afterSeq: number, limit: number): { parcels: Parcel[]; upTo: number } {
  const newest = core.store.number('SELECT max(seq) FROM changes');
  const changes = core.store.all<{ seq: number; table_name: TableName; key: string }>(
    `SELECT seq, table_name, key ${UNSENT} AND seq <= @newest ORDER BY seq LIMIT @limit`,
    { afterSeq, newest, limit },
  );
  const parcels = changes.flatMap(({ table_name: table, key }) => {
    if (key === '*') return parcelsOf(core, table, 'true');
    const found = parcelsOf(core, table, `${tableOf(table).key?.at(-1) ?? 'id'} = @key`, key);
    return found.length > 0 ? found : [{ table, key, body: null }];
  });
  return { parcels, upTo: changes[limit - 1]?.seq ?? Math.max(newest, afterSeq) };
}

export function countUnsent(store: Store, afterSeq: number): number {
  return store.number(`SELECT count(*) ${UNSENT}`, { afterSeq });
}

/** Every row that travels, in batches. */
export function* everything(core: Core): Iterable<Parcel[]> {
  for (const table of TRAVELLING) {
    const parcels = parcelsOf(core, table, 'true');
    while (parcels.length > 0) yield parcels.splice(0, 500);
  }
}

/** Merges rows from other machines. It may run inside the caller's transaction. */
export function receive(core: Core, parcels: readonly Parcel[]): Received {
  const { store } = core;
  return store.write((tx) => {
    const received: Received = { applied: 0, refused: [] };
    const before = store.number('SELECT max(seq) FROM changes');
    const deletions = store.kept(deletionReader);
    const context = { ...core, actor: { kind: 'operator' } as const, notice() {} };
    const merging = { context, tx, isDeleted: deletions.has, clash() {} };
    const memory = new MemoryMerge();
    for (const { table: named, key, body } of parcels.filter((parcel) => parcel.body !== null)) {
      try {
        const table = TRAVELLING.find((name) => name === named);
        if (!table) throw new Error('This Legion does not know that table.');
        const { post, ...fields } = body as JsonObject;
        const row = rowReader(columnsOf(store, table), tableOf(table).checks)(fields);
        const nested = post
          ? rowReader(columnsOf(store, 'posts'), POST_CHECKS)(post as JsonObject)
          : undefined;
        deletions.catchUp();
        if (table === 'reflections') memory.row(merging, row, nested, termsOf(row));
        else mergeRow(merging, table, row);
        memory.flush(merging);
        if (table === 'deletions') applyDeletion(merging, row);
        if (table === 'boosts') totalBoosts(merging, String(row.reflection_id));
        tx.run('UPDATE origin SET hlc = max(hlc, @hlc)', { hlc: row.hlc ?? 0 });
        tx.changed(table, key);
        if (nested) tx.changed('posts', key);
        received.applied += 1;
      } catch (error) {
        received.refused.push({ table: named, key, reason: messageOf(error) });
      }
    }
    tx.run('UPDATE changes SET received = 1 WHERE seq > @before', { before });
    return received;
  });
}
