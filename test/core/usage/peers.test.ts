import os from 'node:os';
import { expect, test } from 'vitest';
import { hostName } from '../../../main/core/agents/hosts.ts';
import { HOUR, MINUTE, stamp } from '../../../main/core/platform/clock.ts';
import { insertFact } from '../../../main/core/store/facts.ts';
import { spentQuota } from '../../../main/core/usage/quota.ts';
import { createCore } from '../../support/core.ts';
import { addPeer } from '../../support/peers.ts';
import { addHealth, addRateLimits } from '../../support/usage.ts';

function createDesk() {
  const made = createCore();
  made.box.write(made.core.config.paths.clusterToml, 'instance_id = "desk"\n');
  return made;
}

/** A row of rate limits as sync brings it. */
function addSynced(core, { origin, hostname, five, offset = 0 }) {
  const at = stamp(core.clock(), offset);
  insertFact(core, 'rate_limit_samples', {
    ...{ origin, hostname, five_hour_pct: five },
    ...{ session_id: 'theirs', created_at: at, sampled_at: at },
  });
}

test.each([
  ['\uFEFFinstance_id = " desk "\r\n', 'desk'],
  ['enabled = false\n', os.hostname()],
  ['instance_id = ', os.hostname()],
])('with %j in cluster.toml, the host is called %s', (source, name) => {
  const { box, core } = createCore();
  box.write(core.config.paths.clusterToml, source);
  expect(hostName(core.config)).toBe(name);
});

test('hosts are ranked by the true age of their samples, whatever their clocks say', async () => {
  const { core, call } = createDesk();
  addRateLimits(core, { five: [50], seven: [10] });
  addPeer(core, 'ahead', { offset: HOUR, five: 20 });
  addPeer(core, 'behind', { offset: -HOUR, five: 30 });
  // By its own stamp, this sample is from now.
  addPeer(core, 'idle', { offset: HOUR, five: 0, sampledAgo: HOUR });
  const ranked = await call('mesh.headroom');
  expect(ranked.map(({ hostname, stale, ageSecs }) => [hostname, stale, Math.round(ageSecs / 60)])).toEqual([
    ['ahead', false, 0],
    ['behind', false, 0],
    ['desk', false, 0],
    ['idle', true, 60],
  ]);
});

test('pick --repo takes the best of the hosts that watch the repo', async () => {
  const { box, core, call, attempt } = createDesk();
  await call('watch.add', { path: box.repo('api') });
  addRateLimits(core, { five: [50] });
  addPeer(core, 'best', { five: 0, repos: ['docs'] });
  addPeer(core, 'next', { five: 10, repos: ['Web'] });
  expect((await call('mesh.pick')).hostname).toBe('best');
  expect((await call('mesh.pick', { repo: 'web' })).hostname).toBe('next');
  expect((await call('mesh.pick', { repo: 'api' })).hostname).toBe('desk');
  expect((await attempt('mesh.pick', { repo: 'infra' })).error.message).toContain(
    'No fresh host watches infra',
  );
});

test("a machine of the same name drives neither this host's quota nor its pressure", async () => {
  const { core, call } = createDesk();
  core.store.write((tx) => tx.run('UPDATE origin SET sent_seq = 0'));
  const own = addRateLimits(core, { five: [10] });
  addHealth(core, 5);
  // Its rows may arrive before its announcement.
  addSynced(core, { origin: 'abcdef12', hostname: 'desk', five: 100 });
  expect(spentQuota(core, 99)).toBeNull();

  addPeer(core, 'desk', { node: 'abcdef12', five: 100, cpu: 99 });
  expect(addRateLimits(core, { five: [10] }).id).toBe(own.id);
  expect(await call('usage.hosts')).toMatchObject([
    { hostname: 'desk', five_hour: { percent: 10 }, pressure: { percent: 5 } },
    { hostname: 'desk~abcdef', five_hour: { percent: 100 }, pressure: { percent: 99 } },
  ]);
});

test("a peer's health and history are on this machine's clock, and go when it leaves", async () => {
  const { core, call } = createDesk();
  addHealth(core, 5);
  addRateLimits(core, { five: [10] });
  addPeer(core, 'laptop', { offset: HOUR, ago: 5 * MINUTE, cpu: 70, five: 40 });
  addSynced(core, { origin: 'node-laptop', hostname: 'laptop', five: 40, offset: HOUR - 5 * MINUTE });

  const [, laptop] = await call('health.current', { 'all-hosts': true });
  expect(laptop).toMatchObject({ hostname: 'laptop', level: 'ELEVATED' });
  expect(Math.round((core.clock().getTime() - Date.parse(laptop.sampled_at)) / MINUTE)).toBe(5);
  const moments = await call('usage.history', { history: '10m', host: 'laptop' });
  expect([moments[0].five_hour, moments.at(-1).five_hour]).toEqual([null, 40]);
  expect(moments.flatMap(({ pressure }) => pressure ?? [])).toEqual([70]);

  addPeer(core, 'laptop', { state: 'left' });
  expect(await call('health.current', { 'all-hosts': true })).toHaveLength(1);
  expect((await call('mesh.headroom')).map(({ hostname }) => hostname)).toEqual(['desk']);
});
