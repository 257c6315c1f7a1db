import Database from 'better-sqlite3';
import { explainStoreError } from './errors.ts';
import type { Params } from './store.ts';

/** The store as it was at one moment, for as long as it takes to read. Writers are not held up. */
export interface Snapshot extends Disposable {
  rows<Row>(sql: string, params?: Params): Generator<Row>;
}

/** A connection of its own, because the host goes on writing through the other one meanwhile. */
export function openFrozen(file: string): Database.Database {
  const db = new Database(file, { readonly: true, timeout: 30_000 });
  try {
    // A transaction takes its view at its first read.
    db.exec('BEGIN; SELECT count(*) FROM sqlite_schema');
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

export function openSnapshot(file: string): Snapshot {
  const db = openFrozen(file);
  return {
    *rows<Row>(sql: string, params: Params = {}) {
      try {
        yield* db.prepare(sql).iterate(params) as Iterable<Row>;
      } catch (error) {
        throw explainStoreError(error, file);
      }
    },
    [Symbol.dispose]: () => void db.close(),
  };
}

/**
 * SQLite's verdict on the whole file, which is `ok` for a sound one. On a connection that has been open for a
 * while, FTS5 checks against its cached view of the index, and calls another process's write corruption.
 */
export function quickCheck(file: string): string {
  try {
    using snapshot = openSnapshot(file);
    const [first] = snapshot.rows<{ quick_check: string }>('PRAGMA quick_check(1)');
    return first?.quick_check ?? 'ok';
  } catch (error) {
    throw explainStoreError(error, file);
  }
}
