import { expect, test } from 'vitest';
import { summarise } from '../../../main/core/cluster/hosts/phase.ts';
import { owedGoodbyes, recordPresence } from '../../../main/core/cluster/hosts/records.ts';
import { recordRefusal } from '../../../main/core/cluster/link/refusals.ts';
import { DAY, HOUR, stamp } from '../../../main/core/platform/clock.ts';
import { createCore } from '../../support/core.ts';
import { addPeer } from '../../support/peers.ts';

const FLOWING = {
  ...{ state: 'connected', replicating: true, last_connected_at: 't2', last_error: null, last_sent_at: 't3' },
  ...{ unsent: 0, pending: 0, refilling: false, problem: null, refusals: [] },
};
const failed = (at) => ({ last_error: { message: 'It failed', at } });

test.each([
  [{}, 'in-sync', null],
  [{ unsent: 1, pending: 2 }, 'catching-up', '1 change to send, 2 messages to read'],
  [{ refilling: true, unsent: 4 }, 'catching-up', 'sending all that this machine has'],
  [{ state: 'disconnected', replicating: false }, 'connecting', null],
  [{ state: 'disconnected', replicating: false, ...failed('t4') }, 'cut-off', 'It failed'],
  // From before the last connection.
  [{ state: 'disconnected', replicating: false, ...failed('t1') }, 'connecting', null],
  [{ replicating: false, ...failed('t1') }, 'connecting', null],
  [{ replicating: false, ...failed('t4') }, 'stalled', 'It failed'],
  // Between two tries, with nothing sent since.
  [{ unsent: 1, ...failed('t4') }, 'stalled', 'It failed'],
  [{ unsent: 1, last_sent_at: 't5', ...failed('t4') }, 'catching-up', '1 change to send'],
  [failed('t4'), 'in-sync', null],
  [{ refusals: [{ kind: 'tampered' }] }, 'in-sync', null],
  [{ refusals: [{ kind: 'wrong-key' }] }, 'refusing', expect.stringContaining('refused')],
])('a link with %j is %s', (link, phase, detail) => {
  expect(summarise({ ...FLOWING, ...link })).toMatchObject({ phase, detail });
});

test('status says the next step from no cluster to sync with no resident process, and shows no secret', async () => {
  const { box, core, call } = createCore();
  const status = (...flags) => box.ok(['cluster', 'status', ...flags]);
  expect(status()).toMatch(/^Sync is off\. .*`legion cluster init --url [^\n]*$/);

  box.ok(['cluster', 'init', '--url', 'nats://hunter2@127.0.0.1:1', '--name', 'desk']);
  expect(status()).toMatch(/`legion cluster enable`.*host: +desk.*server: +nats:\/\/127.0.0.1:1/s);
  box.ok(['cluster', 'enable']);
  addPeer(core, 'laptop', { repos: ['web'], live: ['web'] });
  expect(status()).toMatch(/^Sync is not running: .*`legion daemon-spawn`.*unsent: +the whole store/s);
  // It was heard a moment ago, but nothing listens now.
  expect(status()).toMatch(/laptop +unknown +just now +0 +0 +- +web/);
  expect(JSON.parse(status('--json'))).toMatchObject({
    ...{ enabled: true, instance_id: 'desk', phase: 'stopped', last_sync: null },
    peers: [{ name: 'laptop', state: 'unknown', live: [] }],
  });
  for (const secret of ['hunter2', await call('cluster.key')])
    expect(status() + status('--json')).not.toContain(secret);

  box.ok(['cluster', 'disable']);
  expect(await call('cluster.status')).toMatchObject({ phase: 'off', peers: [] });
});

test('a broken cluster.toml needs the operator at once, and refused messages do for a day', async () => {
  const { box, core, call, advance } = createCore();
  const needs = async () => (await call('overview.needsYou')).map(({ headline }) => headline);
  await call('cluster.init');
  await call('cluster.enable');
  addPeer(core, 'laptop');
  const refuse = (kind, node, seq) =>
    core.store.write((tx) => recordRefusal(tx, { kind, node, lane: 'rows', seq }, stamp(core.clock())));
  refuse('wrong-key', 'one', 1);
  refuse('wrong-key', 'other', 2);
  advance(HOUR);
  refuse('newer-format', 'node-laptop', 3);
  expect(await needs()).toEqual(['Sync refused 1 message from laptop', 'Sync refused 2 messages']);
  advance(DAY);
  expect(await needs()).toEqual([]);
  expect(box.ok(['cluster', 'status'])).toMatch(
    /newer-format: 1 message from laptop.*\n +Written by a newer/,
  );

  await call('cluster.forget', { host: 'other' });
  expect((await call('cluster.status')).refusals.map(({ node }) => node)).toEqual(['node-laptop', 'one']);

  box.write(core.config.paths.clusterToml, 'enabled = true\nsecret = "short"\n');
  expect(await call('overview.needsYou')).toMatchObject([
    { kind: 'sync', headline: 'Sync cannot start', summary: expect.stringContaining('64 hex') },
  ]);
  expect(box.ok(['cluster', 'status'])).toMatch(/^Sync cannot start: .*secret must be/);
});

test('only the operator forgets a host, only one that is gone, and only a new word brings it back', async () => {
  const { box, core, call, attempt } = createCore();
  box.write(core.config.paths.clusterToml, 'instance_id = "desk"\n');
  addPeer(core, 'busy');
  const last = addPeer(core, 'Old', { ago: DAY, cpu: 10 });
  const refusal = async (host, actor) => (await attempt('cluster.forget', { host }, actor)).error.message;
  const names = async () => (await call('cluster.status')).peers.map(({ name }) => name);
  expect(await refusal('busy')).toContain('is online');
  expect(await refusal('desk')).toContain('is this machine');
  expect(await refusal('nope')).toContain('The other hosts are busy, Old.');
  expect(await refusal('old', { kind: 'agent', name: 'api', sessionId: null })).toContain('operator');

  expect(box.ok(['cluster', 'forget', 'old'])).toContain('Forgot Old.');
  expect(box.ok(['audit'])).toContain('cluster-forget');
  expect(box.ok(['health', '--all-hosts'])).not.toContain('Old');
  recordPresence(core, last, new Date(last.at));
  expect(await names()).toEqual(['busy']);
  expect(owedGoodbyes(core)).toMatchObject([{ node: 'node-Old', state: 'left' }]);
  addPeer(core, 'Old');
  expect(await names()).toEqual(['busy', 'Old']);
  expect(owedGoodbyes(core)).toEqual([]);
});

test("the roster has other machines' agents with their repos, and what they do there", async () => {
  const { box, core, call } = createCore();
  await call('watch.add', { path: box.repo('api') });
  addPeer(core, 'laptop', {
    ...{
      agents: ['api', 'front'],
      repos: ['API', 'web', 'mobile'],
      live: ['api', 'front'],
      working: ['front'],
    },
    owners: ['web', 'mobile'].map((repo) => [repo, 'front']),
  });
  addPeer(core, 'old', { ago: DAY, agents: ['docs'], repos: ['docs'], live: ['docs'], working: ['docs'] });
  expect((await call('overview.glance')).working).toEqual(['front']);
  expect(await call('overview.roster')).toMatchObject([
    { agent: 'api', state: 'idle', repos: [{ name: 'api' }], elsewhere: [{ host: 'laptop', state: 'idle' }] },
    { agent: 'docs', state: 'asleep', elsewhere: [{ host: 'old', state: 'away' }] },
    { agent: 'front', state: 'working', repos: [{ name: 'web', workdir: null }, { name: 'mobile' }] },
  ]);
});
