import { EventEmitter } from 'node:events';
import { readWatchSettings } from '../../core/agents/watch-settings.ts';
import { reviewRepoFiles } from '../../core/governance/review.ts';
import type { Core } from '../../core/operation/context.ts';
import { DAY, HOUR } from '../../core/platform/clock.ts';
import { fireDueSchedules } from '../../core/schedules/fire.ts';
import { type Change, followChanges } from '../../core/store/follow.ts';
import { dropAged } from '../../core/upkeep/aged.ts';
import { healthSampler } from '../../core/usage/sampler.ts';
import { liveAttempts } from '../../core/watch/attempts.ts';
import { type Role, takeSeat } from '../../core/watch/resident.ts';
import { prune } from '../../core/watch/upkeep.ts';
import { fireDueDeferrals } from '../../core/work/deferrals.ts';
import type { PortChoice } from '../http/listen.ts';
import { rest } from '../rest.ts';
import { keepDailyBackups } from './backups.ts';
import { calmDuringCatchUp } from './calm.ts';
import { embedAndServe } from './embedder.ts';
import { keepIndexesFresh } from './indexer.ts';
import type { Journal } from './journal.ts';
import { predictionUpkeep } from './predictions.ts';
import { countSpend, keepSpend } from './spend.ts';
import { keepInSync, type LinkJob } from './sync.ts';
import { Turns } from './turns.ts';
import { Waker } from './waker.ts';

const TICK_MS = 1000;
const BEAT_MS = 5000;
const REVIEW_MS = 10_000;
/** What a decision to wake rests on. */
const BEARS_ON_WAKES = /^(\*|posts|sessions|nudges|rate_limit_samples|spend_totals|peers|watch|wake_)/;

export interface Residence {
  role: Role;
  /** Null for no HTTP. */
  port: PortChoice | null;
  journal: Journal;
}

/**
 * Makes this process the resident one and does its work, until `signal` aborts or its lock is deleted.
 * It throws, with nothing left running, when it cannot have the lock or the port.
 */
export async function reside(
  core: Core,
  { role, port, journal }: Residence,
  signal: AbortSignal,
): Promise<void> {
  // Before an older daemon is ended for it.
  let { limits } = readWatchSettings(core.config);
  core.store.assertCurrent();
  await using cleanUp = new AsyncDisposableStack();
  const seat = cleanUp.adopt(await takeSeat(core, role), (one) => one.leave());

  const changes = new EventEmitter<{ change: [Change] }>().setMaxListeners(0);
  const listen = (listener: (change: Change) => void) => {
    changes.on('change', listener);
    return () => void changes.off('change', listener);
  };
  const http = port && (await (await import('../http/agents-host.ts')).serveAgents(core, listen, port));
  cleanUp.defer(() => http?.close());

  const leaving = new AbortController();
  const staying = AbortSignal.any([signal, leaving.signal]);
  const count = () => countSpend(core, journal, staying);
  const turns = new Turns(core, () => waker.lookSoon());
  const waker: Waker = cleanUp.adopt(new Waker(core, journal, turns, count), (one) => one.stop());
  listen(({ tables }) => tables.includes('cluster.toml') && turns.readSettings());
  listen(({ tables }) => tables.some((table) => BEARS_ON_WAKES.test(table)) && waker.lookSoon());
  const tell = calmDuringCatchUp(core.store, (change) => changes.emit('change', change));
  cleanUp.defer(followChanges(core.store, core.config.paths, tell));
  waker.lookSoon();
  cleanUp.defer(keepDailyBackups(core, journal));
  cleanUp.defer(keepIndexesFresh(core, journal));
  journal.note(`Started as ${role}, pid ${process.pid}${http ? `, on http://127.0.0.1:${http.port}` : ''}`);

  const report = (problem: string) => journal.note(problem);
  const replica = { core, listen, note: report };
  const whileConnected: Record<string, LinkJob> = {
    Syncing: async (link, until) =>
      (await import('../../core/cluster/link/replicate.ts')).replicate(replica, link, until),
    Leasing: turns.job,
    'Announcing this host': async (link, until) =>
      (await import('./presence.ts')).keepPresence(core, listen, link, until),
  };
  const jobs = [
    embedAndServe(core, journal, staying),
    keepSpend(core, journal, staying),
    keepInSync({ core, journal, listen, jobs: whileConnected }, staying),
  ];
  cleanUp.defer(async () => {
    leaving.abort();
    await Promise.all(jobs);
  });

  const sample = healthSampler();
  const keepPredictions = predictionUpkeep(core, journal);
  const isDue = pacer();
  while (!signal.aborted) {
    if (
      isDue('beat', BEAT_MS) &&
      journal.guard('The heartbeat', () => seat.beat(http?.port ?? null)) === false
    )
      break;
    journal.guard('Claiming runs', () =>
      turns.takeRuns(limits.persona_lease_ttl_secs, (timed, mayFire) => {
        journal.guard('Firing schedules', () => fireDueSchedules(timed, report, mayFire));
        journal.guard('Firing deferrals', () => fireDueDeferrals(timed, report, mayFire));
      }),
    );
    if (isDue('health', limits.health_poll_secs * 1000)) {
      await journal.guardAsync('Sampling health', async () => {
        ({ limits } = readWatchSettings(core.config));
        await sample(core, liveAttempts(core).length);
      });
    }
    if (isDue('review', REVIEW_MS)) journal.guard("Reviewing repos' files", () => reviewRepoFiles(core));
    if (isDue('prune', HOUR)) journal.guard('Pruning', () => prune(core, limits.retention_days));
    if (isDue('age', DAY)) await journal.guardAsync('Dropping what has aged', () => dropAged(core));
    if (isDue('predictions', HOUR)) await keepPredictions();
    await rest(TICK_MS, signal);
  }
  journal.note(signal.aborted ? 'Stopped' : `Stopped, because ${core.config.paths.residentLock} was deleted`);
}

/** Says for each named job whether its interval has passed. The first time, it has. */
function pacer(): (job: string, everyMs: number) => boolean {
  const last = new Map<string, number>();
  return (job, everyMs) => {
    const now = performance.now();
    // Half a tick early counts, or every interval would be one tick longer.
    if (now - (last.get(job) ?? -Infinity) < everyMs - TICK_MS / 2) return false;
    last.set(job, now);
    return true;
  };
}
