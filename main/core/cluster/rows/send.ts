import type { Core } from '../../operation/context.ts';
import { newestChange } from '../../store/follow.ts';
import { EVERY_ROW, markShared, NO_ROW, rowKeySql } from '../../store/outbox.ts';
import type { Store, Transaction } from '../../store/store.ts';
import { keyColumns, type TableName, tableOf } from '../../transfer/format/tables.ts';
import { dropDependants } from './deletions.ts';
import { keepOneRoot } from './identity.ts';
import { catchUpNames } from './names.ts';
import { pack } from './pack.ts';
import { type Parcel, TRAVELLING } from './parcel.ts';

const BATCH = 500;

const UNSENT = `seq > @afterSeq AND key != '${NO_ROW}'
  AND table_name IN ('*', ${TRAVELLING.map((table) => `'${table}'`).join()})`;

/** A machine that joins needs only each host's last of these. */
const NEWEST_ONLY: Partial<Record<TableName, string>> = {
  health_samples:
    '(hostname, sampled_at) IN (SELECT hostname, max(sampled_at) FROM health_samples GROUP BY 1)',
  usage_samples:
    '(hostname, hlc) IN (SELECT hostname, max(hlc) FROM usage_samples WHERE effective_tokens GROUP BY 1)',
};

/** SQL for the key of each row that travels, oldest first, and of each that was deleted. */
function everyKey(table: TableName): string {
  const { only = 'true', key } = tableOf(table);
  return `SELECT key FROM (SELECT ${rowKeySql(...keyColumns(table))} AS key FROM ${table}
      WHERE ${NEWEST_ONLY[table] ?? only} ORDER BY ${key?.join() ?? 'rowid'})
    UNION ALL SELECT key FROM deletions WHERE table_name = '${table}'`;
}

/** Pruning has passed it, as it does when sync has long been off. */
const isBeforeLog = (store: Store, afterSeq: number) =>
  store.number('SELECT min(seq) FROM changes') > afterSeq + 1;

/** The rows that changed here after `afterSeq`, and the place in the change log that they cover. */
export function unsent(core: Core, afterSeq: number, limit: number): { parcels: Parcel[]; upTo: number } {
  const { store } = core;
  markShared(core);
  // Most changes are this machine's own affair, and need no lock to pass over.
  const newest = newestChange(store);
  if (
    !isBeforeLog(store, afterSeq) &&
    !store.number(`SELECT 1 FROM changes WHERE ${UNSENT} LIMIT 1`, { afterSeq })
  )
    return { parcels: [], upTo: Math.max(newest, afterSeq) };

  return store.write((tx) => {
    const read = () =>
      store.all<{ seq: number; table_name: TableName; key: string }>(
        `SELECT seq, table_name, key FROM changes WHERE ${UNSENT} ORDER BY seq LIMIT @limit`,
        { afterSeq, limit },
      );
    if (isBeforeLog(store, afterSeq)) tx.changed('*', EVERY_ROW);
    let changes = read();
    if (changes.some(({ key }) => key === EVERY_ROW)) {
      spellOut(store, tx, afterSeq);
      changes = read();
    }
    const upTo = changes[limit - 1]?.seq ?? newestChange(store);
    const rows = new Map(
      changes.map(({ table_name, key }) => [`${table_name} ${key}`, { table: table_name, key }]),
    );
    return { parcels: packSettled(core, [...rows.values()]), upTo };
  });
}

/** Puts a change for each row in place of one for a whole table, so that sending can stop and go on anywhere. */
function spellOut(store: Store, tx: Transaction, afterSeq: number): void {
  const whole = `${UNSENT} AND key = '${EVERY_ROW}'`;
  const named = store.column<string>(`SELECT DISTINCT table_name FROM changes WHERE ${whole}`, { afterSeq });
  tx.run(`UPDATE changes SET key = '${NO_ROW}' WHERE ${whole}`, { afterSeq });
  for (const table of TRAVELLING.filter((one) => named.includes(one) || named.includes('*')))
    tx.run(`INSERT INTO changes (table_name, key) SELECT @table, key FROM (${everyKey(table)})`, { table });
}

/** Changes, not rows: one that changed twice counts twice, and a whole table once. */
export function countUnsent(store: Store, afterSeq: number): number {
  const count = store.number(`SELECT count(*) FROM changes WHERE ${UNSENT}`, { afterSeq });
  return count + Number(isBeforeLog(store, afterSeq));
}

/** Every row that travels, in batches. What changes meanwhile is in the change log. */
export function* everything(core: Core): Iterable<Parcel[]> {
  markShared(core);
  for (const table of TRAVELLING) {
    const keys = core.store.column<string>(everyKey(table));
    for (let start = 0; start < keys.length; start += BATCH) {
      const rows = keys.slice(start, start + BATCH).map((key) => ({ table, key }));
      yield core.store.write(() => packSettled(core, rows));
    }
  }
}

/** First does to this store's own changes what the other machines will do on receiving them. */
function packSettled(core: Core, rows: readonly { table: TableName; key: string }[]): Parcel[] {
  const { store } = core;
  const packAll = () => rows.flatMap(({ table, key }) => pack(store, table, key));
  let parcels = packAll();
  if (catchUpNames(core, parcels)) parcels = packAll();
  const deleted = parcels.filter(({ table, body }) => table === 'reflections' && body === null);
  dropDependants(
    core,
    deleted.map(({ key }) => key),
  );
  if (rows.some(({ table }) => table === 'reflections' || table === 'renames')) keepOneRoot(core);
  return parcels;
}
