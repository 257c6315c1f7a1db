import { once } from 'node:events';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readPeers } from '../../../main/core/agents/hosts.ts';
import { HOUR, MINUTE } from '../../../main/core/platform/clock.ts';
import { createCluster, missingNats } from '../../support/nats.ts';
import { skipWhen } from '../../support/requires.ts';
import { addRateLimits } from '../../support/usage.ts';
import { eventually } from '../../support/wakes.ts';

skipWhen(missingNats);

/** Waits until `node` has a peer that passes the test, and gives it. */
const heard = (node, test = ({ online }) => online) => eventually(() => readPeers(node.core).find(test));
const alone = (node) => eventually(() => readPeers(node.core).length === 0);

async function end(daemon, signal) {
  daemon.kill(signal);
  await once(daemon, 'close');
}

/** Starts a node's daemon with a clock that is `ms` ahead, and sets the test's own for it likewise. */
function daemonAhead(node, ms) {
  const file = path.join(node.box.root, 'clock.cjs');
  node.box.write(
    file,
    `const True = Date;
     globalThis.Date = class extends True {
       constructor(...given) { super(...(given.length > 0 ? given : [True.now() + ${ms}])); }
       static now() { return True.now() + ${ms}; }
     };`,
  );
  node.advance(ms);
  return node.daemon({ env: { NODE_OPTIONS: `--require ${file}` } });
}

test('a peer tells what it can wake as that changes, stays while it is away, and says goodbye', async () => {
  const cluster = await createCluster();
  const desk = await cluster.node('desk', { repos: { api: {} } });
  const laptop = await cluster.node('laptop', { repos: { web: { agent: 'front' } } });
  const [, first] = await Promise.all([desk.daemon(), laptop.daemon()]);
  expect(await heard(desk)).toMatchObject({
    ...{ name: 'laptop', node: laptop.sync().node, agents: ['front'], repos: ['web'] },
    ...{ live: [], can_wake: true },
  });

  await laptop.call('watch.sessionStart', { repo: 'web', pid: process.pid });
  await heard(desk, ({ live }) => live.includes('front'));
  await laptop.call('watch.pause');
  expect(await heard(desk, ({ hold }) => hold)).toMatchObject({ hold: 'Wakes are paused', can_wake: false });

  await end(first, 'SIGTERM');
  expect(await heard(desk, ({ stopped }) => stopped)).toMatchObject({ online: false, agents: ['front'] });
  // A machine that joins now learns of it too.
  const late = await cluster.node('late', { repos: {} });
  await late.daemon();
  await heard(late, ({ name, stopped }) => name === 'laptop' && stopped);

  await laptop.daemon();
  await heard(desk, ({ name, online }) => name === 'laptop' && online);
  laptop.settle({ enabled: false });
  await alone(laptop);
  await eventually(() => readPeers(desk.core).every(({ name }) => name === 'late'));
});

test('with a clock an hour ahead, both machines rank each other and see each other healthy', async () => {
  const cluster = await createCluster();
  const [desk, laptop] = [await cluster.node('desk'), await cluster.node('laptop')];
  await Promise.all([desk.daemon(), daemonAhead(laptop, HOUR)]);
  // The next announcement carries the newest health sample.
  for (const node of [desk, laptop]) await eventually(async () => (await node.call('usage.host')).pressure);
  addRateLimits(desk.core, { five: [100], seven: [10] });
  addRateLimits(laptop.core, { five: [20], seven: [10] });

  const minutesAhead = async (node) =>
    Math.round((await heard(node, ({ limits }) => limits)).clock_offset_ms / MINUTE);
  expect([await minutesAhead(desk), await minutesAhead(laptop)]).toEqual([60, -60]);
  expect(desk.box.ok(['mesh', 'pick'])).toBe('laptop');
  for (const node of [desk, laptop]) {
    expect(await node.call('mesh.headroom')).toMatchObject([
      { hostname: 'laptop', fiveHourPct: 20, stale: false },
      { hostname: 'desk', fiveHourPct: 100, stale: false },
    ]);
    const hosts = await node.call('health.current', { 'all-hosts': true });
    expect(hosts.map(({ hostname }) => hostname).sort()).toEqual(['desk', 'laptop']);
    for (const { sampled_at } of hosts)
      expect(Math.abs(node.core.clock().getTime() - Date.parse(sampled_at))).toBeLessThan(5 * MINUTE);
  }
  expect((await desk.status()).halt.code).toBe('quota');
  expect((await laptop.status()).halt).toBeNull();
});
