import fs from 'node:fs';
import Database from 'better-sqlite3';
import { codeOf } from '../platform/errors.ts';
import type { Paths } from '../platform/paths.ts';
import { storeCorrupt } from './errors.ts';
import { migrate } from './migrate.ts';
import type { Migration } from './migrations/index.ts';
import { claimOrigin } from './origin.ts';

export interface StoreOptions {
  /** How long to wait for another process's write. */
  patienceMs?: number;
  migrations?: readonly Migration[];
  /** A working copy, which stands in for its original and keeps that one's origin. */
  isScratch?: boolean;
}

/** Opens the store file, creating and migrating it as needed. */
export function connect(
  paths: Paths,
  { migrations, patienceMs, isScratch }: Required<StoreOptions>,
): Database.Database {
  if (!fs.existsSync(paths.store)) {
    fs.mkdirSync(paths.data, { recursive: true, mode: 0o700 });
    fs.rmSync(paths.bell, { force: true });
    // SQLite would create it readable by all, and gives -wal and -shm the mode of this file.
    fs.closeSync(fs.openSync(paths.store, 'a', 0o600));
  }
  if (wasEmptied(paths)) throw storeCorrupt(paths.store, 'it has been cut to no bytes');
  const db = new Database(paths.store, { timeout: patienceMs });
  try {
    switchToWal(db, patienceMs);
    // In WAL mode NORMAL survives a killed process; only a power cut can take the last commits.
    db.pragma('synchronous = NORMAL');
    // What `forget` deletes is overwritten, not left in free pages.
    db.pragma('secure_delete = ON');
    // An insert that fires a trigger keeps a journal of its own, which in a file doubles the cost of bulk work.
    db.pragma('temp_store = MEMORY');
    migrate(db, migrations, paths.backups);
    if (!isScratch) claimOrigin(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/**
 * SQLite takes an empty file for a new database, and deletes its log. The bell shows that this one was written to.
 * The second look is for a new store that another process has filled meanwhile.
 */
function wasEmptied({ store, bell }: Paths): boolean {
  const isEmpty = () => fs.statSync(store).size === 0;
  return isEmpty() && fs.existsSync(bell) && isEmpty();
}

/** The switch ignores the busy timeout, so processes that create the store together have to retry. */
function switchToWal(db: Database.Database, patienceMs: number): void {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      db.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (!codeOf(error)?.startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + Math.random() * 20);
    }
  }
}
