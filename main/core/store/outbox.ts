import { type Clock, MINUTE, stamp } from '../platform/clock.ts';
import type { Store, Transaction } from './store.ts';

// In a cluster the change log is also the list of rows to send. A change's key says which.

/** Any row of the table may have changed, so all are sent. */
export const EVERY_ROW = '*';
/** Views read the table again, and nothing is sent: the change came from elsewhere, or is derived. */
export const NO_ROW = '';

/** The key of a row that takes several columns to tell. */
export const rowKey = (...values: unknown[]) => values.join('\n');
export const keyValues = (key: string) => key.split('\n');
export const rowKeySql = (...columns: string[]) => columns.join(' || char(10) || ');

/** Whether other machines may hold copies of this store's rows. */
export function isShared(store: Store): boolean {
  return store.number('SELECT shared_at NOT NULL FROM origin') === 1;
}

export function markShared({ store, clock }: { store: Store; clock: Clock }): void {
  if (!isShared(store))
    store.write((tx) => tx.run('UPDATE origin SET shared_at = @now', { now: stamp(clock()) }));
}

/** The SQL test for a row that does not wait to be sent, which pruning may take. */
export const isSent = (table: string, ...key: string[]) =>
  `${rowKeySql(...key)} NOT IN
     (SELECT key FROM changes WHERE seq > (SELECT sent_seq FROM origin) AND table_name = '${table}')`;

/** Logs a sample for other machines, unless the one before it is of the same minute. */
export function logSample(
  store: Store,
  table: string,
  key: string,
  sampledAt: string,
  previousAt: string | undefined,
): void {
  const minuteOf = (time = '') => Math.floor(Date.parse(time) / MINUTE);
  if (minuteOf(sampledAt) !== minuteOf(previousAt) && isShared(store))
    store.write((tx) => tx.changed(table, key));
}

/** A follower that is further behind than this reads the tables. */
const KEPT = 50_000;
/** Past this, sync is off for good or has long been cut off. The gap in the log makes it send everything. */
const MOST_UNSENT = 500_000;

/** Gives how many rows it dropped. */
export function pruneChanges(tx: Transaction): number {
  return tx.run(
    `DELETE FROM changes WHERE seq <= (
       SELECT iif(newest - sent_seq BETWEEN ${KEPT} AND ${MOST_UNSENT}, sent_seq, newest - ${KEPT})
       FROM origin, (SELECT max(seq) AS newest FROM changes))`,
  ).changes;
}
