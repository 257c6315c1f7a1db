// What the core's thread does: it answers calls, tells of changes, and runs the resident process's loops.

import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { openCore } from '../core/api/open.ts';
import { dispatch } from '../core/api/registry.ts';
import { readInstall } from '../core/platform/install.ts';
import { needsMending } from '../core/setup/launcher.ts';
import { mend } from '../core/setup/mend.ts';
import { type Change, followChanges } from '../core/store/follow.ts';
import { lastRecord } from '../core/watch/resident.ts';
import { startLoops } from '../server/loops.ts';
import { resideInApp } from '../server/resident/app.ts';
import { rest } from '../server/rest.ts';
import type { CoreSetup, FromCore, ToCore } from './core-messages.ts';

const LOOK_MS = 200;
const START_MS = 5000;

const { config, actor }: CoreSetup = workerData;
const core = openCore(config);
const send = (message: FromCore) => parentPort?.postMessage(message);
const tell = (change: Change) => send({ type: 'change', change });
const residence = Promise.withResolvers<void>();

/** Becoming resident changes why signals wait, and is not in the change log. */
async function announceResidence(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await rest(LOOK_MS, signal);
    try {
      if (lastRecord(config.paths)?.pid !== process.pid) continue;
      residence.resolve();
      return tell({ tables: ['resident'] });
    } catch {
      // A data directory that cannot be read, which the views report.
    }
  }
}

// An app that was moved or upgraded is opened before any `legion` command can run.
try {
  const install = readInstall();
  if (needsMending(config.paths, install)) mend(config.paths, install);
} catch {
  // Settings says that the connection needs repair.
}

followChanges(core.store, config.paths, tell);
// Neither the sample team nor a window that an agent opened wakes anybody.
const isResident = actor.kind === 'operator' && config.env.LEGION_DEMO !== '1';
const stopLoops = startLoops(
  core,
  tell,
  ...(isResident ? [(signal: AbortSignal) => resideInApp(core, signal), announceResidence] : []),
);
parentPort?.on('message', async (message: ToCore) => {
  // In a worker, `exit` ends only the thread.
  if (message.type === 'stop') return stopLoops().finally(() => process.exit());
  const { id, name, input } = message;
  // In the app's first seconds, Wake would be refused for want of a daemon.
  if (isResident && name === 'watch.wake') await Promise.race([residence.promise, sleep(START_MS)]);
  send({ type: 'reply', id, reply: await dispatch(core, actor, name, input) });
});
send({ type: 'ready' });
