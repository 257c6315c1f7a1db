import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { aboutFile, codeOf, LegionError } from './errors.ts';

const MAX_SETTINGS_BYTES = 16 * 2 ** 20;

/** UTF-8 bytes as text, without a byte order mark. Other bytes are refused, or they would be stored garbled. */
export function decode(bytes: Uint8Array, source: string): string {
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  throw new LegionError('InvalidInput', `${source} is not UTF-8 text. Save or convert it as UTF-8.`);
}

/** What `read` gives, or undefined when its file or folder does not exist. */
export function ifExists<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export function readTextIfExists(file: string, maxBytes = MAX_SETTINGS_BYTES): string | undefined {
  return ifExists(() => {
    const stats = fs.statSync(file);
    const refusal = (problem: string) => new LegionError('FileError', `${file} ${problem}.`);
    if (stats.isDirectory()) throw refusal('is a folder, not a file. Move it away');
    // Reading one would wait for ever.
    if (stats.isFIFO()) throw refusal('is a named pipe, not a file. Move it away');
    if (stats.size > maxBytes) throw refusal(`is over the limit of ${maxBytes / 2 ** 20} MiB. Shorten it`);
    return decode(fs.readFileSync(file), file);
  });
}

/** The lines in the last `bytes` of a file, oldest first. The first may be a fragment. */
export function readLastLines(file: string, bytes: number): string[] {
  const descriptor = fs.openSync(file, 'r');
  try {
    const { size } = fs.fstatSync(descriptor);
    const buffer = Buffer.alloc(Math.min(size, bytes));
    fs.readSync(descriptor, buffer, 0, buffer.length, size - buffer.length);
    return new TextDecoder().decode(buffer).split('\n');
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Replaces a file in one step. A symlink, as dotfile managers make them, stays a symlink. */
export function writeAtomically(file: string, content: string | Uint8Array, mode?: number): void {
  const target = ifExists(() => fs.realpathSync(file)) ?? file;
  const staged = `${target}.${process.pid}.tmp`;
  fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
  try {
    fs.writeFileSync(staged, content, { mode: mode ?? ifExists(() => fs.statSync(target).mode) ?? 0o600 });
    fs.renameSync(staged, target);
  } catch (error) {
    throw aboutFile(error, file);
  } finally {
    fs.rmSync(staged, { force: true });
  }
}

/** False when something has that name already, be it a link to nowhere. A failed write leaves no stump to block the next. */
export function createFile(file: string, content: string): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'wx');
    fs.writeFileSync(descriptor, content);
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    if (descriptor !== undefined) fs.rmSync(file);
    throw aboutFile(error, file);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Whether `inner` is `outer` or lies under it. Both are absolute. */
export function isWithin(outer: string, inner: string): boolean {
  const relative = path.relative(outer, inner);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}
