import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { codeOf } from '../platform/errors.ts';

// A lock that the system frees when its holder dies, however it dies. Node has none, so it is SQLite's
// own on an empty file. Nothing else in the holder may open that file: on POSIX, closing it drops the lock.

export interface Lock {
  release(): void;
}

/** Long enough to outwait a process that is only looking. */
const PATIENCE_MS = 100;

const isBusy = (error: unknown) => codeOf(error)?.startsWith('SQLITE_BUSY');

/** Null when another holds it. */
export function tryLock(file: string): Lock | null {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const db = new Database(file, { timeout: PATIENCE_MS });
  try {
    // Whoever can read the file can keep the lock from everyone.
    fs.chmodSync(file, 0o600);
    db.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return { release: () => void db.close() };
  } catch (error) {
    db.close();
    if (isBusy(error)) return null;
    throw error;
  }
}

export function isLocked(file: string): boolean {
  let db: Database.Database | undefined;
  try {
    db = new Database(file, { timeout: 0, readonly: true });
    db.pragma('schema_version');
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    if (fs.existsSync(file)) throw error;
    return false;
  } finally {
    db?.close();
  }
}
