import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Core } from '../operation/context.ts';
import type { Config } from '../platform/config.ts';
import { LegionError } from '../platform/errors.ts';
import { ifExists } from '../platform/files.ts';
import { isRunning } from '../platform/spawn.ts';
import { Store } from '../store/store.ts';

// The files that moving works with: those that a caller names, and those that last only as long as the work.

/** The absolute form of a path that a caller gave, which must not be the store. */
export function givenFile({ cwd, env, paths }: Config, given: string): string {
  const named = given.replace(/^~(?=$|[\\/])/, () => env.HOME || os.homedir());
  if (!cwd && !path.isAbsolute(named))
    throw new LegionError(
      'InvalidInput',
      `"${given}" is not a whole path. Give it from the root, or from ~.`,
    );
  const file = path.resolve(cwd ?? '', named);
  // Even to read it: closing the file would drop this process's locks on it.
  const own = ['', '-wal', '-shm'].map((ending) => `${paths.store}${ending}`);
  if (own.some((one) => one === file || isSameFile(one, file)))
    throw new LegionError('InvalidInput', `${file} is the store itself. Name another file.`);
  return file;
}

function isSameFile(...files: [string, string]): boolean {
  const [a, b] = files.map((file) => fs.existsSync(file) && fs.statSync(file));
  return Boolean(a && b && a.ino === b.ino && a.dev === b.dev);
}

const LEFTOVER = /\.(\d+)(-\w+)?\.partial(-journal)?$/;

/** Removes what killed processes left in one of Legion's own folders. */
export function sweep(folder: string): void {
  for (const name of ifExists(() => fs.readdirSync(folder)) ?? []) {
    const [, pid] = LEFTOVER.exec(name) ?? [];
    if (pid && !isRunning(Number(pid))) fs.rmSync(path.join(folder, name), { recursive: true, force: true });
  }
}

/** A path beside `target` for what is not whole yet. Whatever is still there at the end is removed. */
export function partialOf(target: string): { path: string } & Disposable {
  const partial = `${target}.${process.pid}-${Math.random().toString(36).slice(2, 8)}.partial`;
  return { path: partial, [Symbol.dispose]: () => fs.rmSync(partial, { recursive: true, force: true }) };
}

/** A private folder on the store's own disk, which a small /tmp could not stand in for. */
export function scratchFolder({ paths }: Config): { path: string } & Disposable {
  sweep(paths.data);
  const folder = partialOf(path.join(paths.data, 'scratch'));
  fs.mkdirSync(folder.path, { recursive: true, mode: 0o700 });
  return folder;
}

/** The same core on a store of its own in `folder`, of which no other process hears. */
export function onScratchStore<One extends Core>(core: One, folder: string): One & Disposable {
  const paths = {
    ...core.config.paths,
    store: path.join(folder, 'legion.sqlite'),
    bell: path.join(folder, 'bell'),
    backups: folder,
  };
  const store = new Store(paths, { isScratch: true });
  return { ...core, store, config: { ...core.config, paths }, [Symbol.dispose]: () => store.close() };
}

export function requireFolderOf(file: string): void {
  const folder = path.dirname(file);
  if (fs.existsSync(folder) && fs.statSync(folder).isDirectory()) return;
  throw new LegionError('InvalidInput', `There is no folder ${folder}. Create it, or name another place.`);
}
