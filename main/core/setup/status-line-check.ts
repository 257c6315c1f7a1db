import path from 'node:path';
import { readWatchedRepos } from '../agents/watch-file.ts';
import type { Core } from '../operation/context.ts';
import { age } from '../platform/clock.ts';
import { readTextIfExists } from '../platform/files.ts';
import { isObject, parseLine } from '../platform/jsonl.ts';
import { NO_SAMPLES, newestRateLimits } from '../usage/rate-limits.ts';
import { connectionOf } from './connection.ts';
import { type Finding, ok, unlessBroken, warn } from './finding.ts';
import { openSettings } from './settings.ts';
import { isChainable, runsLegion } from './status-line.ts';

export function checkStatusLine(core: Core): Finding {
  const { paths } = core.config;
  if (connectionOf(paths).state !== 'connected')
    return ok('The status line is checked once Claude Code is connected');
  const settings = openSettings(paths);
  if (!runsLegion(settings, paths)) {
    return warn(
      "Claude Code's status line does not run Legion, so rate limits go unseen and cannot hold wakes.",
      isChainable(settings)
        ? 'Run `legion init`. It keeps a status line of your own.'
        : `Remove "statusLine" from ${settings.file}, or make it a command. Then run \`legion init\`.`,
    );
  }
  const [override] = unlessBroken(() => overridingFiles(core)) ?? [];
  if (override) {
    return warn(
      `${override} sets a status line of its own, so sessions there give no samples.`,
      "Remove it, or make its command `legion statusline --chain '<its command>'`.",
    );
  }
  const sample = unlessBroken(() => newestRateLimits(core));
  return sample
    ? ok(`The status line is set, and last gave rate limits ${age(sample.sampled_at, core.clock())}`)
    : ok(`The status line is set, with no rate-limit samples yet. ${NO_SAMPLES}`);
}

/** A project's settings win over the user's. */
function overridingFiles({ config }: Core): string[] {
  return readWatchedRepos(config).flatMap(({ workdir }) => {
    const [winner] = ['settings.local.json', 'settings.json'].flatMap((name) => {
      const file = path.join(workdir, '.claude', name);
      const settings = unlessBroken(() => parseLine(readTextIfExists(file) ?? ''));
      return isObject(settings) && isObject(settings.statusLine)
        ? [{ file, command: settings.statusLine.command }]
        : [];
    });
    return winner && !/legion\S* statusline/.test(String(winner.command)) ? [winner.file] : [];
  });
}
