import fs from 'node:fs';
import path from 'node:path';
import type { Core } from '../operation/context.ts';
import type { Config } from '../platform/config.ts';
import { LegionError } from '../platform/errors.ts';
import { ifExists, writeAtomically } from '../platform/files.ts';
import { readInstall } from '../platform/install.ts';
import { shellWord } from '../platform/text.ts';
import { homeOf } from '../transfer/legacy/locate.ts';
import { launcherOf, needsMending, recordedInstall } from './launcher.ts';
import { mend } from './mend.ts';
import type { InstallCliInput } from './schemas.ts';

// The `legion` of the operator's own terminals. It starts the launcher, and so outlives moves and upgrades.

export interface CommandState {
  file: string;
  installed: boolean;
  /** The program that typing `legion` starts. */
  found: string | null;
  /** What there is still to do before that is `file`. */
  advice: string | null;
}

const IS_WINDOWS = process.platform === 'win32';
const MARK = 'Written by legion install-cli';
const MOST_BYTES = 64 * 1024;

export function commandState(config: Config, folder?: string): CommandState {
  const file = commandFile(config, folder);
  const installed = isOurs(file);
  const folders = (config.env.PATH ?? config.env.Path ?? '').split(path.delimiter).filter(path.isAbsolute);
  const found = folders.map((one) => path.join(one, path.basename(file))).find(fs.existsSync) ?? null;
  const real = (name: string) => ifExists(() => fs.realpathSync(name));
  const advice = found
    ? `${found} comes first on your PATH. Remove it, or put ${path.dirname(file)} ahead of it.`
    : `${path.dirname(file)} is not on your PATH. Add it in your shell's profile, and open a new terminal.`;
  const isReached = found !== null && real(found) === real(file);
  return { file, installed, found, advice: installed && !isReached ? advice : null };
}

export function installCli({ config }: Core, { folder, remove }: InstallCliInput): CommandState {
  const { env, paths } = config;
  if (env.LEGION_DEMO === '1')
    throw new LegionError(
      'Refused',
      'The sample team changes nothing outside itself. Do this in `legion app`.',
    );
  const file = commandFile(config, folder);
  if (fs.existsSync(file) && !isOurs(file)) {
    throw new LegionError(
      'Refused',
      `${file} is there already, and this action did not write it. Keep it if it is npm's link to Legion; otherwise move it away.`,
    );
  }
  if (remove) fs.rmSync(file, { force: true });
  else {
    const install = readInstall();
    if (!recordedInstall(paths) || needsMending(paths, install)) mend(paths, install);
    const { runtime, script } = launcherOf(paths);
    const source = IS_WINDOWS
      ? `@rem ${MARK}\r\n@"${runtime}" "${script}" %*\r\n`
      : `#!/bin/sh\n# ${MARK}\nexec ${shellWord(runtime)} ${shellWord(script)} "$@"\n`;
    writeAtomically(file, source, 0o755);
  }
  return commandState(config, folder);
}

/** By default in a folder that is the user's own and commonly on PATH, so that no password is needed. */
function commandFile(config: Config, folder?: string): string {
  const { env, cwd } = config;
  const home = homeOf(config);
  const usual = IS_WINDOWS
    ? path.join(env.LOCALAPPDATA || path.join(home, 'AppData/Local'), 'Microsoft/WindowsApps')
    : path.join(home, '.local/bin');
  return path.resolve(cwd ?? home, folder ?? usual, IS_WINDOWS ? 'legion.cmd' : 'legion');
}

function isOurs(file: string): boolean {
  try {
    const stats = fs.lstatSync(file);
    return stats.isFile() && stats.size < MOST_BYTES && fs.readFileSync(file).includes(MARK);
  } catch {
    return false;
  }
}
