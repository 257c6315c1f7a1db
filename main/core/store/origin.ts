import fs from 'node:fs';
import type Database from 'better-sqlite3';
import { codeOf } from '../platform/errors.ts';

/** SQL for a fresh origin id. */
export const NEW_ORIGIN = 'lower(hex(randomblob(8)))';

/**
 * Gives a copy of a store an origin of its own, before it writes. Two stores that wrote as one origin would fork
 * its audit chain, and their concurrent edits would pass for one machine's.
 */
export function claimOrigin(db: Database.Database): void {
  const inode = String(fs.statSync(db.name, { bigint: true }).ino);
  // An older format has no such column.
  const known = db.prepare<[], { inode?: string | null }>('SELECT * FROM origin').get()?.inode;
  if (known === undefined || known === inode) return;
  try {
    db.prepare(`UPDATE origin SET id = iif(inode != @inode, ${NEW_ORIGIN}, id), inode = @inode`).run({
      inode,
    });
  } catch (error) {
    // Then it can write no row either.
    if (!codeOf(error)?.startsWith('SQLITE_READONLY')) throw error;
  }
}
