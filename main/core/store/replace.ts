import fs from 'node:fs';
import Database from 'better-sqlite3';
import { ifExists } from '../platform/files.ts';
import { REAL_TABLES } from './copy.ts';
import { explainStoreError } from './errors.ts';
import { backUp } from './migrate.ts';

// The two ways to put other contents in a store's place while other processes have it open.

export interface Replacement {
  /** A closed store of the present format, in the same folder tree. */
  from: string;
  /** Where the present contents are kept. */
  aside: string;
}

interface Refill extends Replacement {
  /** Tables that stay as they are. */
  keep: readonly string[];
  /** Runs under the write lock before anything changes, and may refuse by throwing. */
  confirm(): void;
}

/** For a sound store: one write transaction, so every other write is either in the copy aside or comes after. */
export function refillStore(file: string, { from, aside, keep, confirm }: Refill): void {
  const db = new Database(file, { timeout: 30_000 });
  try {
    // The search indexes are copied as the tables that hold them, which SQLite otherwise protects.
    db.unsafeMode(true);
    db.exec('PRAGMA foreign_keys = OFF; PRAGMA secure_delete = ON');
    db.prepare('ATTACH ? AS restored').run(from);
    const refill = db.transaction(() => {
      confirm();
      backUp(file, aside);
      const counters = db.prepare('SELECT name, seq FROM main.sqlite_sequence').all();
      const clock = db.prepare('SELECT hlc FROM main.origin').pluck().get();
      // What they would write is in the backup already.
      const triggers = db
        .prepare<[], { name: string; sql: string }>(
          "SELECT name, sql FROM main.sqlite_schema WHERE type = 'trigger'",
        )
        .all();
      for (const { name } of triggers) db.exec(`DROP TRIGGER main."${name}"`);
      const tables = db.prepare(REAL_TABLES).pluck().all() as string[];
      for (const table of tables.filter((name) => !keep.includes(name)))
        db.exec(`DELETE FROM main."${table}"; INSERT INTO main."${table}" SELECT * FROM restored."${table}"`);
      for (const { sql } of triggers) db.exec(sql);
      // Running processes hold positions, so none is given out twice. Only the audit log must have no gap.
      db.exec(
        'DELETE FROM main.sqlite_sequence; INSERT INTO main.sqlite_sequence SELECT * FROM restored.sqlite_sequence',
      );
      const add = db.prepare(`INSERT INTO main.sqlite_sequence SELECT @name, 0
        WHERE NOT EXISTS (SELECT 1 FROM main.sqlite_sequence WHERE name = @name)`);
      const raise = db.prepare(
        "UPDATE main.sqlite_sequence SET seq = max(seq, CAST(@seq AS INTEGER)) WHERE name = @name AND name != 'audit_log'",
      );
      for (const counter of counters) for (const statement of [add, raise]) statement.run(counter);
      db.prepare('UPDATE main.origin SET hlc = max(hlc, ?)').run(clock);
    });
    refill.immediate();
  } catch (error) {
    throw explainStoreError(error, file);
  } finally {
    db.close();
  }
}

/**
 * For a store that SQLite cannot be trusted to write to: another file takes its name, and each `Store` that has
 * the old one open notices. False when there was none to keep.
 */
export function swapStore(file: string, { from, aside }: Replacement): boolean {
  const wasThere = fs.existsSync(file);
  if (wasThere) {
    fs.copyFileSync(file, aside);
    fs.chmodSync(aside, 0o600);
  }
  // The old log goes first, or it would be played into the new file.
  ifExists(() => fs.renameSync(`${file}-wal`, `${aside}-wal`));
  fs.rmSync(`${file}-shm`, { force: true });
  fs.renameSync(from, file);
  return wasThere;
}
