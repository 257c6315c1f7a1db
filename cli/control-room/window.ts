import { type ChildProcess, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { Config } from '../../main/core/platform/config.ts';
import { readLastLines } from '../../main/core/platform/files.ts';
import { appProgram, installRoot } from '../../main/core/platform/install.ts';
import { LAUNCH_REPORT } from '../../main/server/launch-report.ts';
import { printNotice } from '../output.ts';
import {
  causeIn,
  electronArguments,
  electronEnvironment,
  electronPackage,
  ensureElectron,
  NoWindow,
} from './electron.ts';

const LOG_BYTES = 256 * 1024;

export interface LaunchedApp {
  /** False when the app was running already, and has shown its window. */
  isNew: boolean;
  /** Settles when the app has ended: with null if it quit, and otherwise with what went wrong. */
  ended: Promise<string | null>;
  /** Lets this process end while the app goes on. */
  release(): void;
}

/** Starts the app and waits until its window is up. It quits on `stop`. Throws NoWindow, with the reason. */
export async function launchApp({ env, paths }: Config, stop: AbortSignal): Promise<LaunchedApp> {
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY)
    throw new NoWindow('there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)');
  const root = installRoot();
  const childEnv = electronEnvironment(env);
  const packaged = appProgram(root);
  const program = packaged ?? ensureElectron(electronPackage(root), childEnv, printNotice);

  // A file and not a pipe, because the app outlives this process.
  const log = openLog(path.join(paths.data, 'logs/window.log'));
  const child = spawn(program, electronArguments(packaged ? null : root), {
    env: childEnv,
    cwd: root,
    stdio: ['ignore', 'pipe', log.descriptor],
    detached: true,
  });
  fs.closeSync(log.descriptor);
  if (stop.aborted) child.kill();
  else stop.addEventListener('abort', () => child.kill());

  const ended = new Promise<string | null>((resolve) => {
    child.on('error', (error) => resolve(error.message));
    child.on('exit', (code, signal) =>
      resolve(code === 0 || stop.aborted ? null : (causeIn(log.written()) ?? signal ?? `exit code ${code}`)),
    );
  });
  // A second instance reports and exits, and the two can be heard in either order.
  const reported = reportOf(child);
  const report = await Promise.race([reported, ended.then(failIfCrashed).then(() => reported)]);
  if (report === null) failIfCrashed(await ended);
  child.stdout?.destroy();
  return { isNew: report !== LAUNCH_REPORT.alreadyOpen, ended, release: () => child.unref() };
}

function failIfCrashed(cause: string | null): void {
  if (cause !== null) throw new NoWindow(`Electron could not start (${cause})`);
}

/** Null when the app ends without one. */
function reportOf({ stdout }: ChildProcess): Promise<string | null> {
  const reports: string[] = Object.values(LAUNCH_REPORT);
  return new Promise((resolve) => {
    if (!stdout) return resolve(null);
    createInterface(stdout)
      .on('line', (line) => reports.includes(line) && resolve(line))
      .on('close', () => resolve(null));
  });
}

/** Appends, since an app that already runs has the same file open; starts afresh once it is large. */
function openLog(file: string) {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const descriptor = fs.openSync(file, 'a', 0o600);
  if (fs.fstatSync(descriptor).size > LOG_BYTES) fs.truncateSync(file);
  const start = fs.fstatSync(descriptor).size;
  const written = () => {
    const size = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    return size > start ? readLastLines(file, size - start).join('\n') : '';
  };
  return { descriptor, written };
}
