import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readWatchedRepos } from '../agents/watch-file.ts';
import { readWatchSettings } from '../agents/watch-settings.ts';
import type { Core } from '../operation/context.ts';
import { readTextIfExists } from '../platform/files.ts';
import { isObject, parseLine } from '../platform/jsonl.ts';
import { plural } from '../platform/text.ts';
import { launchProblem } from '../watch/launch.ts';
import { liveness } from '../watch/liveness.ts';
import { describeResident } from '../watch/resident.ts';
import { readState } from '../watch/state.ts';
import { type Finding, ok, unlessBroken, warn } from './finding.ts';

export function checkDaemon(core: Core): Finding {
  const { status, resident, running } = liveness(core);
  if (status === 'stale') {
    const what = running ? 'has stopped beating' : 'has died';
    return warn(
      `The daemon ${what}. Its log is ${core.config.paths.daemonLog}`,
      'Run `legion daemon-restart`.',
    );
  }
  return ok(
    resident
      ? `Wakes are run by ${describeResident(resident)}`
      : 'None is running; the next session or the app starts one',
  );
}

/** What would keep a signal from waking an agent. A running daemon's own findings count, since its PATH may differ. */
export function checkWakes(core: Core): Finding {
  if (!unlessBroken(() => readWatchedRepos(core.config)))
    return ok('Wakes are checked once watch.toml can be read');
  const { repos, problems } = readWatchSettings(core.config);
  if (problems[0]) return warn(problems[0], 'Mend that; it holds as soon as the file is saved.');
  const isRunning = liveness(core).running;
  const [unfit] = isRunning
    ? Object.values(readState(core, 'unfit') ?? {})
    : repos.flatMap((repo) => (fs.existsSync(repo.workdir) && launchProblem(core.config, repo)) || []);
  if (unfit)
    return warn(
      `${unfit}.`,
      'Until then, signals wait. After a change of PATH, run `legion daemon-restart`.',
    );
  if (isRunning && readState(core, 'pause')) return warn('Wakes are paused.', 'Run `legion watch resume`.');
  return ok(`${plural(repos.length, 'repo')} can be woken`);
}

/** Older versions of Claude Code kept every prompt in this file. */
const MAX_STATE_BYTES = 256 * 2 ** 20;

/** In a terminal, Claude Code stops at a dialog in a folder that has not been trusted. */
export function checkTrust({ config }: Core): Finding {
  const { env, paths } = config;
  const home = env.CLAUDE_CONFIG_DIR ? paths.claudeConfig : env.HOME || os.homedir();
  const state = parseLine(readTextIfExists(path.join(home, '.claude.json'), MAX_STATE_BYTES) ?? '{}');
  const projects = isObject(state) && isObject(state.projects) ? state.projects : {};
  const isTrusted = (folder: string) => {
    const project = projects[folder.replaceAll(path.sep, '/')];
    return isObject(project) && project.hasTrustDialogAccepted === true;
  };
  const untrusted = (unlessBroken(() => readWatchSettings(config).repos) ?? []).filter(
    ({ workdir, launch }) =>
      launch.spawn_mode === 'pty' &&
      fs.existsSync(workdir) &&
      !trustScope(fs.realpathSync(workdir)).some(isTrusted),
  );
  if (untrusted.length === 0) return ok('No woken agent would stop at the folder-trust dialog');
  const names = untrusted.map(({ name }) => name).join(', ');
  return warn(
    `Claude Code has not been told to trust the folder of ${names}, so a woken agent would wait at its dialog.`,
    'Run `claude` once in each folder, and answer it.',
  );
}

/** The folders whose trust covers this one: itself and those above it, up to the top of its checkout. */
function trustScope(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder || fs.existsSync(path.join(folder, '.git'))
    ? [folder]
    : [folder, ...trustScope(parent)];
}
