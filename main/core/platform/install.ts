import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { readTextIfExists } from './files.ts';

/** Where this copy of Legion lives, and which build it is. */
export interface Install {
  root: string;
  version: string;
  build: string;
}

/** The nearest folder that holds the `legion` bin, which is the same from source and from the bundle. */
export function installRoot(): string {
  let folder = import.meta.dirname;
  while (!fs.existsSync(path.join(folder, 'cli/bin')) && folder !== path.dirname(folder)) {
    folder = path.dirname(folder);
  }
  return folder;
}

export function readInstall(root = installRoot()): Install {
  return { root, version: manifestOf(root).version, build: buildIn(root) };
}

export function buildIn(root: string): string {
  return readTextIfExists(path.join(root, 'out/main/build-id')) ?? 'unbuilt';
}

export function holdsLegion(root: string): boolean {
  return fs.existsSync(path.join(root, 'cli/bin/legion.cjs'));
}

function manifestOf(root: string): { version: string; program?: string } {
  return JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
}

export function resourcePath(...parts: string[]): string {
  return path.join(installRoot(), 'resources', ...parts);
}

/** The Node that Legion carries, or the running one where npm has none to install. */
export function runtimeOf({ root }: Install): string {
  const own = createRequire(path.join(root, 'package.json'));
  const { carriedNode } = own('./cli/bin/carried-node.cjs') as { carriedNode(root: string): string | null };
  return carriedNode(root) ?? process.execPath;
}

/** What macOS and Windows know the packaged app by. */
export const APP_ID = 'app.legion.control-room';

/** The executable of the packaged app that `root` is part of. Null for any other install. */
export function appProgram(root: string): string | null {
  const { program } = manifestOf(root);
  return program ? path.resolve(root, program) : null;
}

/** Whether `install` is an upgrade of `other`: a later version, or another build in the same place. */
export function supersedes(install: Install, other: Install): boolean {
  if (other.root === install.root) return other.build !== install.build;
  if (!fs.existsSync(other.root)) return true;
  return install.version.localeCompare(other.version, 'en', { numeric: true }) > 0;
}
