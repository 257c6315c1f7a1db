import { once } from 'node:events';
import { expect, test } from 'vitest';
import { readPeers } from '../../../main/core/agents/hosts.ts';
import { HOUR, MINUTE } from '../../../main/core/platform/clock.ts';
import { sampleOf, storeHealth } from '../../../main/core/usage/health.ts';
import { clockOffBy } from '../../support/clock.ts';
import { createCluster, missingNats } from '../../support/nats.ts';
import { skipWhen } from '../../support/requires.ts';
import { addRateLimits, IDLE } from '../../support/usage.ts';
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
  node.advance(ms);
  return node.daemon({ env: clockOffBy(ms) });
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
  for (const node of [desk, laptop])
    await eventually(
      async () => (await node.call('usage.hosts')).filter(({ pressure }) => pressure).length === 2,
    );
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
  expect(desk.box.ok(['cluster', 'status'])).toContain("laptop: Its clock is 60m ahead of this machine's.");
  expect((await desk.status()).halt.code).toBe('quota');
  expect((await laptop.status()).halt).toBeNull();
});

const statusOf = (node, test) =>
  eventually(async () => {
    const status = await node.call('cluster.status');
    return test(status) && status;
  });

test('two machines with one name stay apart, and a retired one is forgotten everywhere', async () => {
  const cluster = await createCluster();
  const [one, twin, other] = [
    await cluster.node('box'),
    await cluster.node('box'),
    await cluster.node('other'),
  ];
  const [, daemon] = await Promise.all([one.daemon(), twin.daemon(), other.daemon()]);
  const alias = `box~${twin.sync().node.slice(0, 6)}`;
  // No real sample says this much.
  storeHealth(twin.core, { ...sampleOf(twin.core, IDLE, 0), pressure: 999 });
  addRateLimits(twin.core, { five: [100], seven: [10] });
  await eventually(() => one.core.store.number('SELECT count(*) FROM rate_limit_samples'));
  await heard(one, ({ limits }) => limits);
  expect(await one.call('mesh.headroom')).toMatchObject([{ hostname: alias, fiveHourPct: 100 }]);
  expect((await one.status()).halt).toBeNull();
  expect(
    Math.max(...(await one.call('health.history', { history: '1h' })).map((s) => s.pressure)),
  ).toBeLessThan(999);
  expect(one.box.ok(['cluster', 'status'])).toContain(`${alias}: Another machine has its name.`);

  await end(daemon, 'SIGTERM');
  await statusOf(one, ({ peers }) => peers.some(({ state }) => state === 'stopped'));
  for (const text of ['One', 'Two', 'Three']) await one.post('api', text);
  await statusOf(one, ({ peers }) => peers.find(({ name }) => name === alias).lag >= 3);
  one.box.ok(['cluster', 'forget', alias]);
  await eventually(
    () =>
      readPeers(other.core)
        .map(({ name }) => name)
        .join() === 'box',
  );
});

test('a cut link shows with its unsent changes, needs the operator once it lasts, and clears itself', async () => {
  const cluster = await createCluster();
  const desk = await cluster.node('desk');
  await desk.daemon();
  await statusOf(desk, ({ phase }) => phase === 'in-sync');
  expect(desk.box.ok(['cluster', 'status'])).toMatch(/^In sync\n.*connected just now.*None yet/s);

  desk.relay.cut();
  await statusOf(desk, ({ phase }) => phase === 'cut-off');
  await desk.post('api', 'Written in a tunnel');
  expect(desk.box.ok(['cluster', 'status'])).toMatch(
    /^Cut off: .*Check that the server runs.*unsent: +[1-9]/s,
  );
  expect(await desk.call('overview.needsYou')).toEqual([]);
  desk.advance(10 * MINUTE);
  expect(await desk.call('overview.needsYou')).toMatchObject([{ kind: 'sync', trouble: { why: 'cut-off' } }]);

  desk.relay.mend();
  expect(await statusOf(desk, ({ phase }) => phase === 'in-sync')).toMatchObject({ unsent: 0 });
  expect(await desk.call('overview.needsYou')).toEqual([]);

  // Each start writes over the last one's mark, which the server goes on counting as unread.
  for (let round = 0; round < 3; round++) {
    const { read_seq } = desk.sync();
    await desk.call('cluster.disable');
    await eventually(() => desk.relay.connections() === 0);
    await desk.call('cluster.enable');
    await statusOf(desk, (now) => now.phase === 'in-sync' && now.read_seq > read_seq);
  }
});
