import type { Core } from '../../operation/context.ts';
import { newestChange } from '../../store/follow.ts';
import { EVERY_ROW, markShared, NO_ROW, rowKeySql } from '../../store/outbox.ts';
import type { Store, Transaction } from '../../store/store.ts';
import { keyColumns, type Row, type TableName, tableOf } from '../../transfer/format/tables.ts';
import { dropDependants } from './deletions.ts';
import { keepOneRoot } from './identity.ts';
import { catchUpNames } from './names.ts';
import { pack } from './pack.ts';
import { type Parcel, TRAVELLING } from './parcel.ts';

const BATCH = 500;
/** A batch ends early once it holds this much text. */
const BATCH_CHARACTERS = 2 ** 21;

interface Named {
  table: TableName;
  key: string;
}

const UNSENT = `seq > @afterSeq AND key != '${NO_ROW}'
  AND table_name IN ('*', ${TRAVELLING.map((table) => `'${table}'`).join()})`;

/** A machine that joins needs only each host's last of these. */
const NEWEST_ONLY: Partial<Record<TableName, string>> = {
  usage_samples:
    '(hostname, hlc) IN (SELECT hostname, max(hlc) FROM usage_samples WHERE effective_tokens GROUP BY 1)',
};

/** Where the keys of a table's rows are read from: the rows that travel, and those that were deleted. */
function sourcesOf(table: TableName): { from: string; where: string; key: string; order: string[] }[] {
  const { only = 'true', key = ['rowid'] } = tableOf(table);
  return [
    { from: table, where: NEWEST_ONLY[table] ?? only, key: rowKeySql(...keyColumns(table)), order: [...key] },
    { from: 'deletions', where: `table_name = '${table}'`, key: 'key', order: ['rowid'] },
  ];
}

/** Oldest first, a page at a time, with no statement left open between pages. */
function* keyPages(store: Store, table: TableName): Iterable<string[]> {
  for (const { from, where, key, order } of sourcesOf(table)) {
    const places = order.map((column, index) => `${column} AS place${index}`);
    const isNext = `(${order.join()}) > (${order.map((_, index) => `@place${index}`).join()})`;
    for (let last: Row | undefined; ; ) {
      const page = store.all<Row>(
        `SELECT ${key} AS name, ${places.join()} FROM ${from}
         WHERE ${where} AND ${last ? isNext : 'true'} ORDER BY ${order.join()} LIMIT ${BATCH}`,
        last,
      );
      if (page.length === 0) break;
      yield page.map(({ name }) => String(name));
      last = page.at(-1);
    }
  }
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
      store.all<Named & { seq: number }>(
        `SELECT seq, table_name AS "table", key FROM changes WHERE ${UNSENT} ORDER BY seq LIMIT @limit`,
        { afterSeq, limit },
      );
    if (isBeforeLog(store, afterSeq)) tx.changed('*', EVERY_ROW);
    let changes = read();
    if (changes.some(({ key }) => key === EVERY_ROW)) {
      spellOut(store, tx, afterSeq);
      changes = read();
    }
    const end = changes[limit - 1]?.seq ?? newestChange(store);
    const { parcels, count } = packSettled(core, changes);
    const next = changes[count];
    return { parcels, upTo: next ? next.seq - 1 : end };
  });
}

/** Puts a change for each row in place of one for a whole table, so that sending can stop and go on anywhere. */
function spellOut(store: Store, tx: Transaction, afterSeq: number): void {
  const whole = `${UNSENT} AND key = '${EVERY_ROW}'`;
  const named = store.column<string>(`SELECT DISTINCT table_name FROM changes WHERE ${whole}`, { afterSeq });
  tx.run(`UPDATE changes SET key = '${NO_ROW}' WHERE ${whole}`, { afterSeq });
  for (const table of TRAVELLING.filter((one) => named.includes(one) || named.includes('*')))
    for (const { from, where, key, order } of sourcesOf(table))
      tx.run(
        `INSERT INTO changes (table_name, key) SELECT @table, ${key} FROM ${from} WHERE ${where} ORDER BY ${order.join()}`,
        { table },
      );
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
    for (const keys of keyPages(core.store, table)) {
      const rows = keys.map((key) => ({ table, key }));
      while (rows.length > 0) {
        const { parcels, count } = core.store.write(() => packSettled(core, rows));
        rows.splice(0, count);
        yield parcels;
      }
    }
  }
}

/** As many of the rows as make a batch, each once, and how many of them that covers. */
function packSome(store: Store, rows: readonly Named[]): { parcels: Parcel[]; count: number } {
  const packed = new Map<string, Parcel[]>();
  let [count, size] = [0, 0];
  for (const { table, key } of rows) {
    if (size > BATCH_CHARACTERS) break;
    count += 1;
    if (packed.has(`${table} ${key}`)) continue;
    const parcels = pack(store, table, key);
    packed.set(`${table} ${key}`, parcels);
    size += JSON.stringify(parcels).length;
  }
  return { parcels: [...packed.values()].flat(), count };
}

/** First does to this store's own changes what the other machines will do on receiving them. */
function packSettled(core: Core, rows: readonly Named[]): ReturnType<typeof packSome> {
  const first = packSome(core.store, rows);
  const { parcels, count } = catchUpNames(core, first.parcels) ? packSome(core.store, rows) : first;
  const deleted = parcels.filter(({ table, body }) => table === 'reflections' && body === null);
  dropDependants(
    core,
    deleted.map(({ key }) => key),
  );
  if (rows.some(({ table }) => table === 'reflections' || table === 'renames')) keepOneRoot(core);
  return { parcels, count };
}
