import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { readTextIfExists } from '../../main/core/platform/files.ts';
import type { Environment } from '../../main/core/platform/paths.ts';
import { run } from '../../main/core/platform/spawn.ts';

/** Why there can be no window. Its message is a clause, such as "there is no display". */
export class NoWindow extends Error {}

const DOWNLOAD_MS = 10 * 60_000;

/** The folder of the `electron` package. Loading that package would start its downloader. */
export function electronPackage(root: string): string {
  try {
    return path.dirname(createRequire(path.join(root, 'package.json')).resolve('electron/package.json'));
  } catch {
    throw new NoWindow('the electron package is not installed');
  }
}

/** Where the package itself would look for Electron's program. Null when it is not there. */
export function findElectron(folder: string, env: Environment): string | null {
  const name = readTextIfExists(path.join(folder, 'path.txt')) ?? 'electron';
  const program = path.join(env.ELECTRON_OVERRIDE_DIST_PATH || path.join(folder, 'dist'), name);
  return fs.existsSync(program) ? program : null;
}

/** Electron's program, downloaded on first use. */
export function ensureElectron(folder: string, env: Environment, say: (text: string) => void): string {
  const found = findElectron(folder, env);
  if (found) return found;
  if (env.ELECTRON_OVERRIDE_DIST_PATH)
    throw new NoWindow(`ELECTRON_OVERRIDE_DIST_PATH (${env.ELECTRON_OVERRIDE_DIST_PATH}) holds no Electron`);
  say('Downloading Electron, about 120 MB. This happens once.');
  const { stderr } = run(process.execPath, [path.join(folder, 'install.js')], {
    env,
    timeoutMs: DOWNLOAD_MS,
  });
  const downloaded = findElectron(folder, env);
  if (downloaded) return downloaded;
  throw new NoWindow(`Electron could not be downloaded (${causeIn(stderr) ?? 'no reason given'})`);
}

/** A packaged app needs no `root`. Chromium will not run as root with its sandbox on; everyone else keeps it. */
export function electronArguments(root: string | null, uid = process.getuid?.()): string[] {
  return [...(root ? [root] : []), ...(uid === 0 ? ['--no-sandbox'] : [])];
}

/** The user's environment, without what was meant for this Node or for the npm that ran it. */
export function electronEnvironment(env: Environment): Environment {
  const foreign = /^(ELECTRON_RUN_AS_NODE$|NODE_OPTIONS$|NODE_PATH$|npm_)/i;
  return Object.fromEntries(Object.entries(env).filter(([name]) => !foreign.test(name)));
}

/** From the surest sign of a cause to the weakest. Chromium also logs errors that do no harm. */
const CAUSES = [
  /error while loading shared libraries: .*/,
  /(?<=:FATAL:.*\] ).*/,
  /Missing X server or \$DISPLAY/,
  /(?<=^\w*error: ).*/im,
  /\S.*(?=\s*$)/,
];

/** The one line of a failed program's output that says why. */
export function causeIn(output: string): string | undefined {
  return CAUSES.map((cause) => cause.exec(output)?.[0]).find(Boolean);
}
