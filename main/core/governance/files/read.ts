import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { codeOf } from '../../platform/errors.ts';
import { BrokenFile } from './broken-file.ts';

const MAX_FILE_BYTES = 256 * 1024;

export interface RepoFile {
  /** From the repo's root, with forward slashes. */
  path: string;
  bytes: Buffer;
  executable: boolean;
}

/** A file of `.legion/` as it is spelt on disk. `Rules.toml` counts on macOS and Windows, so it has to on Linux. */
export function asSaved(root: string, file: string): string {
  if (fs.existsSync(path.join(root, file))) return file;
  const { dir, base } = path.posix.parse(file);
  try {
    const names = fs.readdirSync(path.join(root, dir));
    return path.posix.join(dir, names.find((name) => name.toLowerCase() === base.toLowerCase()) ?? base);
  } catch {
    // Whoever reads the file meets the same error, and reports it.
    return file;
  }
}

/** Undefined when there is no such file. One that cannot be read is a `BrokenFile`. */
export function readRepoFile(root: string, file: string): RepoFile | undefined {
  const full = path.join(root, file);
  try {
    // Reading a named pipe would wait for ever.
    const stats = fs.statSync(full);
    if (!stats.isFile()) throw new BrokenFile(file, 'this is not an ordinary file. Move it away.');
    if (stats.size > MAX_FILE_BYTES)
      throw new BrokenFile(file, `it is over the limit of ${MAX_FILE_BYTES / 1024} KiB. Shorten it.`);
    return { path: file, bytes: fs.readFileSync(full), executable: (stats.mode & 0o100) !== 0 };
  } catch (error) {
    if (error instanceof BrokenFile) throw error;
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw new BrokenFile(file, `it cannot be read (${codeOf(error)}). Check its permissions.`);
  }
}

/** Without a byte order mark, and with plain line ends. */
export function textOf({ path: file, bytes }: Pick<RepoFile, 'path' | 'bytes'>): string {
  if (!isUtf8(bytes)) throw new BrokenFile(file, 'it is not UTF-8 text. Save it as UTF-8.');
  return new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
}
