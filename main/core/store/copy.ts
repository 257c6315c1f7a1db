import fs from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { codeOf, messageOf } from '../platform/errors.ts';
import { openFrozen } from './snapshot.ts';

const PAGES_A_STEP = 256;

/**
 * Copies a store that is being written to, as it was at the start, in steps between which the host does its
 * other work. Without the frozen view, every write by another process would start the copy again.
 */
export async function copyStore(file: string, target: string, signal?: AbortSignal): Promise<void> {
  const source = openFrozen(file);
  // SQLite would create it readable by all.
  await using written = await fs.promises.open(target, 'w', 0o600).catch((error: unknown) => {
    source.close();
    throw error;
  });
  let isFlushing = false;
  // Flushed on the side, or SQLite's one flush at the end would stall this thread. That one reports a failure.
  async function flush(): Promise<void> {
    isFlushing = true;
    await written.datasync().catch(() => {});
    isFlushing = false;
  }
  try {
    await source.backup(target, {
      progress() {
        signal?.throwIfAborted();
        if (!isFlushing) void flush();
        return PAGES_A_STEP;
      },
    });
  } finally {
    source.close();
  }
  const copy = new Database(target);
  try {
    // One file, which can be read where nothing may be written.
    copy.pragma('journal_mode = DELETE');
  } finally {
    copy.close();
  }
}

/** The ordinary tables, those that hold a search index among them. */
export const REAL_TABLES = `SELECT name FROM pragma_table_list
  WHERE schema = 'main' AND type IN ('table', 'shadow') AND name NOT LIKE 'sqlite_%'`;

export const isDamage = (error: unknown) => /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? '');

/** What is wrong with a file's tables, or null. It goes a table at a time, so that the host stays responsive. */
export async function damageIn(
  file: string,
  check: 'quick_check' | 'integrity_check',
): Promise<string | null> {
  let db: Database.Database | undefined;
  try {
    db = new Database(file, { readonly: true });
    for (const table of db.prepare(REAL_TABLES).pluck().all()) {
      const verdict = db.prepare(`SELECT * FROM pragma_${check}(?)`).pluck().get(table);
      if (verdict !== 'ok') return String(verdict);
      await nextTurn();
    }
    return null;
  } catch (error) {
    if (isDamage(error)) return messageOf(error);
    throw error;
  } finally {
    db?.close();
  }
}

/** A file's format, or null for a database that is not a store. */
export function formatOfFile(file: string): number | null {
  const db = new Database(file, { readonly: true });
  try {
    const marks = "SELECT count(*) FROM sqlite_schema WHERE name IN ('origin', 'changes', 'reflections')";
    const format = db.pragma('user_version', { simple: true }) as number;
    return format > 0 && db.prepare(marks).pluck().get() === 3 ? format : null;
  } finally {
    db.close();
  }
}
