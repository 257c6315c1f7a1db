import fs from 'node:fs';
import path from 'node:path';
import { ifExists, readTextIfExists, writeAtomically } from '../platform/files.ts';
import { holdsLegion, type Install, runtimeOf, supersedes } from '../platform/install.ts';
import { isObject, parseLine } from '../platform/jsonl.ts';
import type { Paths } from '../platform/paths.ts';

/** The fixed paths that hooks name. What lies behind them changes when Legion moves or is upgraded. */
export function launcherOf(paths: Paths) {
  return {
    runtime: path.join(paths.launcher, process.platform === 'win32' ? 'node.exe' : 'node'),
    script: path.join(paths.launcher, 'legion.cjs'),
    record: path.join(paths.launcher, 'install.json'),
  };
}

/** The install that the launcher starts, or null when there is no launcher. A damaged record names none. */
export function recordedInstall(paths: Paths): Install | null {
  const source = readTextIfExists(launcherOf(paths).record);
  if (source === undefined) return null;
  const record = parseLine(source);
  const { root = '', version = '', build = '' } = isObject(record) ? record : {};
  return { root: String(root), version: String(version), build: String(build) };
}

export function isLauncherIntact(paths: Paths, recorded: Install): boolean {
  const { runtime, script } = launcherOf(paths);
  return fs.existsSync(runtime) && fs.existsSync(script) && holdsLegion(recorded.root);
}

/** Whether `install` should take the launcher over. A second copy that is no newer leaves a working one alone. */
export function needsMending(paths: Paths, install: Install): boolean {
  const recorded = recordedInstall(paths);
  if (!recorded) return false;
  return !isLauncherIntact(paths, recorded) || supersedes(install, recorded);
}

export function writeLauncher(paths: Paths, install: Install): void {
  const { runtime, script, record } = launcherOf(paths);
  writeAtomically(script, fs.readFileSync(path.join(install.root, 'resources/launcher/legion.cjs'), 'utf8'));
  linkRuntime(fs.realpathSync(runtimeOf(install)), runtime);
  writeAtomically(record, `${JSON.stringify(install, null, 2)}\n`);
}

function linkRuntime(target: string, link: string): void {
  if (ifExists(() => fs.realpathSync(link)) === target) return;
  const staged = `${link}.${process.pid}.tmp`;
  if (process.platform !== 'win32') fs.symlinkSync(target, staged);
  // Windows lets few users make a symlink, and nobody replace a program that a session is running.
  else if (ifExists(() => fs.statSync(link).size) === fs.statSync(target).size) return;
  else fs.copyFileSync(target, staged);
  fs.renameSync(staged, link);
}
