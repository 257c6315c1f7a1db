import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { storeTooNew } from './errors.ts';
import type { Migration } from './migrations/index.ts';

export function formatOf(db: Database.Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

/** Brings a store up to date. Of the processes that start together, the one with the write lock does it. */
export function migrate(db: Database.Database, migrations: readonly Migration[], backups: string): void {
  const pending = () => {
    const format = formatOf(db);
    if (format > migrations.length) throw storeTooNew(db.name, format, migrations.length);
    return migrations.slice(format);
  };
  if (pending().length === 0) return;

  db.transaction(() => {
    const due = pending();
    if (due.length === 0) return;
    if (formatOf(db) > 0) backUp(db.name, path.join(backups, `before-format-${migrations.length}.sqlite`));
    for (const { sql } of due) db.exec(sql);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

/** Uses a second connection, because VACUUM cannot run inside the transaction that holds the lock. */
export function backUp(file: string, target: string): void {
  const partial = `${target}.${process.pid}.partial`;
  fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
  fs.writeFileSync(partial, '', { mode: 0o600 });
  const source = new Database(file, { readonly: true });
  try {
    source.prepare('VACUUM INTO ?').run(partial);
    fs.renameSync(partial, target);
  } finally {
    source.close();
    fs.rmSync(partial, { force: true });
  }
}
