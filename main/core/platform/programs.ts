import fs from 'node:fs';
import path from 'node:path';
import type { Environment } from './paths.ts';

/** The file that would run for `name` in `cwd`, or null. On Windows a .cmd file does not count: it needs a shell. */
export function findProgram(name: string, env: Environment, cwd: string): string | null {
  const folders = path.basename(name) === name ? (env.PATH ?? env.Path ?? '').split(path.delimiter) : [cwd];
  const names = process.platform === 'win32' && !/\.exe$/i.test(name) ? [`${name}.exe`] : [name];
  const files = folders
    .filter(Boolean)
    .flatMap((folder) => names.map((one) => path.resolve(cwd, folder, one)));
  return files.find(isExecutable) ?? null;
}

function isExecutable(file: string): boolean {
  try {
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    fs.accessSync(file, fs.constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
