import fs from 'node:fs';
import path from 'node:path';
import { hostName } from '../agents/hosts.ts';
import { liveSessions } from '../agents/sessions.ts';
import { parseWatchSettings, type WatchSettings } from '../agents/watch-settings.ts';
import type { Core } from '../operation/context.ts';
import { DAY, stamp } from '../platform/clock.ts';
import { ifExists } from '../platform/files.ts';
import { keepIfGood } from '../platform/last-good.ts';
import { hlcAt } from '../store/facts.ts';
import { isSent, pruneChanges } from '../store/outbox.ts';
import { LONGEST_LIFE } from '../team/lifetime.ts';
import { UNEXPIRED } from '../team/post.ts';
import { say } from '../team/say.ts';
import { keepGoodManifests } from '../team/verbs.ts';
import { pruneSamples } from '../usage/health.ts';
import { attemptFiles, liveAttempts } from './attempts.ts';
import type { World } from './decide.ts';
import { launchProblem } from './launch.ts';
import { bellOf } from './nudges.ts';
import { readState, writeState } from './state.ts';

// The resident process's housekeeping.

export function keepGoodSettings({ config }: Core): void {
  keepIfGood(config.paths, config.paths.watchToml, (source) => parseWatchSettings(source, config));
  keepGoodManifests(config);
}

export function checkLaunches(core: Core, { repos }: WatchSettings): void {
  const problems = repos.map((repo) => [repo.name, launchProblem(core.config, repo)]);
  writeState(core, 'unfit', Object.fromEntries(problems.filter(([, problem]) => problem)));
}

/** Tells the team once when the quota halts wakes, and once when it no longer does. */
export function tellOfQuota(core: Core, { quota }: World): void {
  if (Boolean(quota) === Boolean(readState(core, 'quota_told'))) return;
  core.store.write(() => {
    writeState(core, 'quota_told', quota ? true : null);
    const until = quota?.resets_at ? ` until ${quota.resets_at}` : '';
    say(
      core,
      quota
        ? `QUOTA PANIC on ${hostName(core.config)}: the ${quota.window} quota is ${Math.round(quota.percent)}% spent, so nobody is woken${until}. Signals are kept.`
        : `QUOTA RECOVERED on ${hostName(core.config)}: agents are woken again.`,
    );
  });
}

export function prune(core: Core, retentionDays: number): void {
  const { store, clock, config } = core;
  const before = stamp(clock(), -retentionDays * DAY);
  pruneSamples(core, before);
  store.write((tx) => {
    // A mark lasts as long as its signal, which would otherwise wake its agent again. Another machine's may be ahead of it.
    tx.run(
      `DELETE FROM wake_marks WHERE NOT EXISTS
         (SELECT 1 FROM reflections r JOIN posts p USING (seq) WHERE r.id = signal_id AND ${UNEXPIRED})
       AND (coalesce(hlc, 0) < @old OR signal_id IN (SELECT id FROM reflections) OR signal_id IN (SELECT key FROM deletions))
       AND ${isSent('wake_marks', 'agent', 'signal_id')}`,
      { now: stamp(clock()), old: hlcAt(clock().getTime() - LONGEST_LIFE) },
    );
    pruneChanges(tx);
  });

  const inUse = [
    ...liveAttempts(core).map(({ id }) => attemptFiles(config.paths, id).lock),
    ...liveSessions(core).map(({ id }) => bellOf(config.paths, id)),
  ];
  for (const name of ifExists(() => fs.readdirSync(config.paths.wakes)) ?? []) {
    const file = path.join(config.paths.wakes, name);
    const changed = fs.statSync(file, { throwIfNoEntry: false })?.mtime.toISOString();
    if (changed && changed < before && !inUse.includes(file)) fs.rmSync(file, { force: true });
  }
}
