import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { openCore } from '../../main/core/api/open.ts';
import { readLinkStatus } from '../../main/core/cluster/link/status.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { followChanges } from '../../main/core/store/follow.ts';
import { backUp } from '../../main/core/store/migrate.ts';
import { backUpDaily } from '../../main/core/transfer/backups/daily.ts';
import { createEnvironment } from '../support/environment.ts';
import { natsServer } from '../support/nats-server.ts';
import { idleCost, operatorOf } from './daemon.ts';
import { createWriter, REPOS } from './large-store.ts';
import { percentile, result } from './measure.ts';

const POSTS = 100;
const KEY = '5a'.repeat(32);
const PATIENCE_MS = 30 * 60_000;

/** Two daemons and a server on loopback. The first starts from a copy of the large store, and the second empty. */
export async function clusterSpeed(large, N, size) {
  await using cleanUp = new AsyncDisposableStack();
  const server = cleanUp.adopt(natsServer(), (one) => one.remove());
  await server.start();

  async function machine(name, from) {
    const box = cleanUp.adopt(createEnvironment(), (one) => one.remove());
    const core = cleanUp.adopt(openCore(loadConfig(box.env, null)), ({ store }) => store.close());
    if (from) backUp(from, core.config.paths.store);
    const call = operatorOf(core);
    await call('cluster.init', { key: KEY, url: [server.url], name });
    // Or the day's one backup would be measured too.
    await backUpDaily(core, new AbortController().signal);
    const { resident } = await call('daemon.spawn', { port: 0 });
    cleanUp.defer(() => call('daemon.stop'));
    return { core, call, pid: resident.pid };
  }

  const first = await machine('first', loadConfig(large.env, null).paths.store);
  const sending = await timeToJoin(first);
  const second = await machine('second');
  const catchingUp = await timeToJoin(second);
  const [ours, theirs] = [first, second].map(({ core }) =>
    core.store.number('SELECT count(*) FROM reflections'),
  );
  if (ours !== theirs) throw new Error(`The new machine has ${theirs} of ${ours} reflections`);

  const notes = `${size.toLocaleString('en')} reflections`;
  const inUnit = (unit) => ({ base: 1, unit, measuredIn: unit });
  return [
    result('Post visible on another machine, p95', percentile(await posts(first, second), 0.95), {
      base: N,
      budget: 10,
    }),
    result(`A new machine catches up on ${notes}`, catchingUp, { base: N, budget: 2000 }),
    result(`The first machine sends ${notes}`, sending, { base: N }),
    result("The server's files for them", megabytesIn(server.data), inUnit('MB')),
    ...(await idleCost(second.pid, 'Idle daemon that syncs, after catching up')),
  ];
}

/** From `cluster enable` until the machine has sent everything, and read the stream up to its own last word. */
async function timeToJoin({ core, call }) {
  const began = performance.now();
  await call('cluster.enable');
  for (;;) {
    const { replicating, refilling, unsent, read_seq, published_seq, last_error, refusals } =
      readLinkStatus(core);
    const elapsed = performance.now() - began;
    if (refusals[0]) throw new Error(refusals[0].reason);
    if (replicating && !refilling && unsent === 0 && read_seq >= published_seq) return elapsed;
    if (elapsed > PATIENCE_MS) throw new Error(last_error?.message ?? 'Sync did not finish');
    await sleep(200);
  }
}

/** From before the write until a follower of the other store, such as its window, can read the post. */
async function posts(from, { core }) {
  const { text } = createWriter(7);
  let look = () => {};
  const stop = followChanges(core.store, core.config.paths, () => look());
  const times = [];
  try {
    for (let round = 0; round < POSTS; round++) {
      await sleep(100);
      const began = performance.now();
      const { stored } = await from.call('team.post', { repo: REPOS[round % REPOS.length], text: text(500) });
      await new Promise((resolve, reject) => {
        look = () =>
          core.store.number('SELECT 1 FROM reflections WHERE id = @id', { id: stored[0].id }) && resolve();
        AbortSignal.timeout(30_000).onabort = () => reject(new Error('A post did not arrive'));
      });
      times.push(performance.now() - began);
    }
    return times;
  } finally {
    await stop();
  }
}

function megabytesIn(folder) {
  const files = fs.globSync(`${folder}/**`).map((file) => fs.statSync(file));
  return files.reduce((sum, { size }) => sum + size, 0) / 2 ** 20;
}
