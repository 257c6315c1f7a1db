import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Database from 'better-sqlite3';
import { LegionError } from '../platform/errors.ts';
import { ifExists } from '../platform/files.ts';

// Another program's SQLite file is read from a private copy. Even a read-only connection would create
// -wal and -shm beside it, and would fail in a folder where it cannot.

export type ForeignRow = Record<string, unknown>;

export interface Foreign {
  rows(sql: string): IterableIterator<ForeignRow>;
  /** Also removes the copy. */
  close(): void;
}

const TRIES = 50;
const WAL_HEADER_BYTES = 32;

export function openForeign(given: string): Foreign {
  // The log lies beside the file itself, not beside a link to it.
  const file = fs.realpathSync(given);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'legion-read-'));
  const remove = () => fs.rmSync(folder, { recursive: true, force: true });
  let db: Database.Database | undefined;
  const close = () => {
    db?.close();
    remove();
  };
  try {
    const copy = path.join(folder, 'copy.db');
    copySteadily(file, copy);
    const opened = new Database(copy);
    db = opened;
    // After this read SQLite keeps every file open. Without a name, the copy cannot outlive an interrupted process.
    opened.exec('PRAGMA locking_mode = EXCLUSIVE; SELECT count(*) FROM sqlite_schema');
    if (process.platform !== 'win32') remove();
    return { rows: (sql) => opened.prepare(sql).iterate() as IterableIterator<ForeignRow>, close };
  } catch (error) {
    close();
    throw error;
  }
}

/** Differs whenever the database may hold something else. */
export function versionOfForeign(given: string): string {
  const file = fs.realpathSync(given);
  return `${versionOf(file)} ${versionOf(`${file}-wal`)}`;
}

/**
 * A checkpoint may tear the copy of the main file, but only in pages that the log holds too, and the log is
 * copied second. So the pair is sound unless the log was started afresh meanwhile, which changes its header.
 */
function copySteadily(file: string, copy: string): void {
  for (let tries = 0; tries < TRIES; tries++) {
    const [header, version] = [walHeader(file), versionOf(file)];
    for (const suffix of ['', '-wal', '-journal']) {
      fs.rmSync(copy + suffix, { force: true });
      ifExists(() => {
        fs.copyFileSync(file + suffix, copy + suffix, fs.constants.COPYFILE_FICLONE);
        fs.chmodSync(copy + suffix, 0o600);
      });
    }
    // A log that is whole at both ends has to be in the copy as well.
    if (header === walHeader(file) && (header ? header === walHeader(copy) : version === versionOf(file)))
      return;
  }
  throw new LegionError(
    'StoreBusy',
    `${file} changed under every attempt to read it, and nothing was changed here. Stop what writes to it, and try again.`,
  );
}

function versionOf(file: string): string {
  const stat = fs.statSync(file, { bigint: true, throwIfNoEntry: false });
  return stat ? `${stat.size}@${stat.mtimeNs}` : 'none';
}

/** Null when there is no log, or it is empty. */
function walHeader(file: string): string | null {
  const descriptor = ifExists(() => fs.openSync(`${file}-wal`, 'r'));
  if (descriptor === undefined) return null;
  try {
    const header = Buffer.alloc(WAL_HEADER_BYTES);
    return fs.readSync(descriptor, header) === WAL_HEADER_BYTES ? header.toString('hex') : null;
  } finally {
    fs.closeSync(descriptor);
  }
}
