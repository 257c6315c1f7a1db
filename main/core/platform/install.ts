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
  const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8')) as Install;
  return { root, version, build: readTextIfExists(path.join(root, 'out/main/build-id')) ?? 'unbuilt' };
}

export function resourcePath(...parts: string[]): string {
  return path.join(installRoot(), 'resources', ...parts);
}

/** The Node that Legion carries, or the running one where npm could not install it. */
export function runtimeOf(install: Install): string {
  try {
    const binary = process.platform === 'win32' ? 'node/bin/node.exe' : 'node/bin/node';
    return createRequire(path.join(install.root, 'package.json')).resolve(binary);
  } catch {
    return process.execPath;
  }
}

/** Whether `install` is an upgrade of `other`: a later version, or another build in the same place. */
export function supersedes(install: Install, other: Install): boolean {
  if (other.root === install.root) return other.build !== install.build;
  if (!fs.existsSync(other.root)) return true;
  return install.version.localeCompare(other.version, 'en', { numeric: true }) > 0;
}
