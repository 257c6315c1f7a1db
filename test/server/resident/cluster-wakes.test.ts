import { describe, expect, test } from 'vitest';
import { readPeers } from '../../../main/core/agents/hosts.ts';
import { findSession, touchSession } from '../../../main/core/agents/sessions.ts';
import { openLeases } from '../../../main/core/cluster/leases/bucket.ts';
import { DAY, HOUR } from '../../../main/core/platform/clock.ts';
import { clockOffBy } from '../../support/clock.ts';
import { createMachines } from '../../support/machines.ts';
import { createCluster, missingNats } from '../../support/nats.ts';
import { skipWhen } from '../../support/requires.ts';
import { addRateLimits } from '../../support/usage.ts';
import { eventually } from '../../support/wakes.ts';

skipWhen(missingNats);

const API = { repos: ['api'] };
const TWO = { a: API, b: API };
const answers = (from, to) => ({
  runs: [['signal', '--repo', from, '--to', to, '--verb', 'answer', '--note', '8443']],
});
const needs = async (machine) =>
  (await machine.call('overview.needsYou')).flatMap(({ wake }) => wake?.why ?? []);

/** Gives `a` the headroom and a long grace, so that it wakes first. */
async function preferringA(settings = {}, machines = TWO) {
  const team = await createMachines(machines, { peer_grace_secs: 600, ...settings });
  addRateLimits(team.a.core, { five: [10], seven: [10] });
  addRateLimits(team.b.core, { five: [80], seven: [80] });
  const daemons = await team.start();
  await eventually(() => readPeers(team.b.core).find(({ name }) => name === 'a').limits);
  return { ...team, daemons };
}

test('an ask wakes one of two machines that have its agent, and the answer wakes the asker on a third', async () => {
  const { a, b, desk, start, starts, released } = await createMachines({ ...TWO, desk: { repos: ['web'] } });
  for (const machine of [a, b]) machine.act('api', answers('api', 'web'));
  await start();
  await desk.ask('web', 'api', 'Which port?');

  expect((await desk.started()).prompt).toContain('8443');
  await desk.ended(1, 'web');
  await released();
  expect(starts()).toEqual([expect.stringMatching(/^api [ab]$/), 'web desk']);
  // The chain counts on from one machine to the next.
  await eventually(async () => (await a.history()).length === 2);
  expect((await a.history()).map(({ agent, host, depth }) => `${agent} ${host} ${depth}`)).toEqual([
    `${starts()[0]} 1`,
    'web desk 2',
  ]);
});

test('asks that race, and that no wake answers, are each carried once, with clocks two hours apart', async () => {
  const { a, b, start, released } = await createMachines(TWO);
  await start({ a: clockOffBy(HOUR), b: clockOffBy(-HOUR) });
  const ids = [];
  for (let round = 0; round < 3; round++) {
    ids.push(...(await Promise.all([a, b].map((machine) => machine.ask('web', 'api')))));
    for (const machine of [a, b]) for (const id of ids) await machine.held(id, 'unanswered');
  }
  await released();
  const prompts = [a, b].flatMap((machine) => machine.events('start').map(({ prompt }) => prompt));
  expect(ids.map((id) => prompts.filter((prompt) => prompt.includes(id)).length)).toEqual(ids.map(() => 1));
});

test('a machine that comes back reads on to the end before it wakes for a signal that it finds', async () => {
  const { a, b, start, starts, released } = await createMachines(TWO);
  for (const machine of [a, b]) await machine.call('watch.pause');
  const daemons = await start();
  const id = await a.ask('web', 'api');
  await b.held(id, 'paused');
  daemons.b.kill();
  await daemons.b.done;
  // Several batches stand between what b has and the wake's outcome.
  for (let count = 0; count < 600; count++) await a.reflect(`Note ${count}`);
  await a.call('watch.resume');
  await a.ended();
  await eventually(async () => (await a.holders()).length === 0);

  await b.call('watch.resume');
  expect(b.box.legion(['watch', 'leases']).stderr).toContain('not in touch with the cluster');
  await b.daemon();
  await b.held(id, 'unanswered');
  await b.linked();
  await released();
  expect(starts()).toEqual(['api a']);
  expect((await b.history()).map(({ host }) => host)).toEqual(['a']);
});

test("an answer that a failed wake had read is tried again, though its writer's clock is behind", async () => {
  const { a, b, start } = await createMachines({ a: API, b: { repos: [] } });
  a.act('api', { stays: true });
  await start();
  await a.ask('api', 'web');
  await eventually(async () => (await b.pending('web')).length === 1);
  await a.call('watch.wake', { agent: 'api' });
  const { pid } = await a.started();
  b.advance(-HOUR);
  const id = await b.signal('web', 'api', 'answer', { note: '8443' });
  await eventually(async () => (await a.inbox('api')).some((post) => post.id === id));

  process.kill(pid, 'SIGKILL');
  expect((await a.started(2)).prompt).toContain('8443');
});

test('a repo that is only on another machine is known by the agent that owns it there', async () => {
  const { a, b, start, starts } = await createMachines({
    a: API,
    b: { repos: { db: { agent: 'backend' } } },
  });
  await b.call('watch.pause');
  await start();
  const sent = a.box.legion(['signal', '--repo', 'api', '--to', 'db', '--verb', 'question', '--note', 'Up?']);
  expect(sent.stderr).not.toContain('no agent is known');
  const { waiting } = await a.status();
  expect(waiting).toMatchObject([{ agent: 'backend', hold: { code: 'stranded' } }]);
  expect(await a.refusal('watch.wake', { agent: 'db' })).toContain('backend cannot be woken here');

  await b.call('watch.resume');
  await a.held(waiting[0].id, 'unanswered');
  expect(starts()).toEqual(['db b']);
});

test('a machine that joins does not settle an old answer that still waits on another', async () => {
  const { a, b, start } = await createMachines({ a: API, b: { repos: [] } });
  await a.call('watch.pause');
  a.advance(-2 * DAY);
  await a.ask('api', 'web');
  const id = await a.signal('web', 'api', 'answer', { note: '8443' });
  a.advance(2 * DAY);
  await b.post('api', 'This gives it a mailbox here');
  await start();
  await b.held(await a.ask('docs', 'api'), 'stranded');
  const last = await b.post('api', 'Sent after any mark');
  await eventually(async () => (await a.bullpen()).some((post) => post.id === last));
  expect((await a.status()).waiting).toContainEqual(expect.objectContaining({ id, mark: null }));
});

test('retries and chains are counted over all machines, and the team is told once', async () => {
  const { a, b, start, starts, released } = await createMachines(
    { a: API, b: { repos: ['api', 'web'] } },
    { max_redelivery_attempts: 2, max_chain_depth: 1 },
  );
  for (const machine of [a, b]) machine.act('api', { exit: 1 });
  b.act('web', {
    runs: [['signal', '--repo', 'web', '--to', 'api', '--verb', 'question', '--note', 'Deep']],
  });
  await start();
  const id = await a.ask('docs', 'api');
  for (const machine of [a, b]) await machine.held(id, 'given-up');
  await a.ask('docs', 'web');
  await eventually(async () => (await a.status()).waiting.some(({ hold }) => hold?.code === 'chain'));
  await released();
  expect(starts().filter((one) => one.startsWith('api'))).toHaveLength(3);
  expect((await a.bullpen()).filter(({ text }) => text.includes('ABANDONED'))).toHaveLength(1);
});

describe('a lease', () => {
  test('goes to one of those that race, is changed only at its revision, and names nobody on the server', async () => {
    const { link } = await createCluster();
    const one = await link();
    const bucket = await openLeases(one);
    const claim = { name: 'api', purpose: 'wake', ttlMs: 60_000 };
    const free = await bucket.read(bucket.keyOf(claim));
    const tries = await Promise.all(
      ['a', 'b', 'c'].map((node) => bucket.write(free, { ...claim, node, host: node })),
    );
    const [won, ...others] = tries.filter(Boolean);
    expect(others).toEqual([]);

    const taken = await bucket.write(won, { ...claim, node: 'next', host: 'laptop' });
    expect(await bucket.write(won, won.lease)).toBeNull();
    await bucket.release(won);
    expect((await bucket.read(free.key)).lease.node).toBe('next');
    const kv = await one.bucket('leases', 0);
    expect(`${free.key} ${(await kv.get(free.key)).string()}`).not.toMatch(/"api"|laptop/);
    await bucket.release(taken);
    expect((await bucket.read(free.key)).lease).toBeNull();

    await kv.put(free.key, 'not a lease');
    expect((await bucket.read(free.key)).lease.host).toBe('an unknown machine');
  });

  test('whose holder crashed before it spawned leaves the signal pending, and then lapses', async () => {
    const { a, cluster, start } = await createMachines({ a: API });
    await start();
    const bucket = await openLeases(await cluster.link());
    const lease = { name: 'api', purpose: 'wake', ttlMs: 600_000, node: 'gone', host: 'laptop' };
    const taken = await bucket.write(await bucket.read(bucket.keyOf(lease)), lease);
    const id = await a.ask('web', 'api');
    expect((await a.held(id, 'elsewhere')).reason).toBe('Its agent is awake on laptop');
    expect(await a.refusal('watch.wake', { agent: 'api' })).toContain('awake on laptop');
    expect(await a.refusal('watch.releaseLease', { persona: 'api', signal: '*' })).toContain('Only laptop');
    expect(a.box.ok(['watch', 'leases'])).toMatch(/^api\t\*\tlaptop\texpires /);
    expect(await a.history()).toEqual([]);

    // Its last renewal.
    await bucket.write(taken, { ...lease, ttlMs: 500 });
    expect((await a.started()).prompt).toContain(id);
  });

  test('is renewed while its wake lives, also by the next daemon and after the server has restarted', async () => {
    const { a, b, cluster, daemons, starts, released } = await preferringA();
    a.act('api', { stays: true });
    const id = await b.ask('web', 'api');
    await a.started();
    await b.held(id, 'elsewhere');
    daemons.a.kill('SIGKILL');
    await daemons.a.done;
    await cluster.server.kill();
    await b.disconnected();
    await cluster.server.start();
    await b.connected();

    a.configure({ persona_lease_ttl_secs: 9 });
    const beats = new Set();
    await a.daemon();
    await eventually(async () => beats.add((await b.call('watch.leases'))[0].heartbeat_at).size > 3);
    expect(await b.holders()).toEqual(['api a']);
    await a.call('watch.stop', { agent: 'api' });
    await b.held(id, 'dismissed');
    await released();
    expect(starts()).toEqual(['api a']);
  });

  test("that lapsed in mid-wake goes to another machine, and the loser's end leaves it there", async () => {
    const { a, b, cluster } = await preferringA({}, { a: { repos: ['api', 'docs'] }, b: API });
    a.configure({ persona_lease_ttl_secs: 4 });
    for (const machine of [a, b]) machine.act('api', { stays: true });
    const id = await b.ask('web', 'api');
    await a.started();
    a.relay.cut();
    b.configure({ peer_grace_secs: 0 });
    await b.started();
    expect(await a.history()).toMatchObject([{ state: 'running' }]);
    // The winner would take a released lease again at once, so only the server's revision tells.
    const bucket = await openLeases(await cluster.link());
    const won = await bucket.read(bucket.keyOf({ name: 'api', purpose: 'wake' }));

    a.relay.mend();
    expect(await a.ended()).toMatchObject({
      outcome: 'displaced',
      detail: expect.stringContaining('b has the agent'),
    });
    await eventually(async () => (await b.history()).length === 2);
    await a.held(id, 'elsewhere');
    expect([await a.holders(), await b.holders()]).toEqual([['api b'], ['api b']]);
    expect((await b.status()).waiting).toMatchObject([{ id, mark: null, hold: { code: 'carried' } }]);
    // A release would have reached the server before the lease for this later wake.
    await a.ask('web', 'docs');
    await a.ended(1, 'docs');
    expect(await bucket.read(won.key)).toMatchObject({ revision: won.revision, lease: { host: 'b' } });
  });
});

test('a machine that is cut off wakes only its own agents, and says why the others wait', async () => {
  const { a, b, start, starts } = await createMachines({
    a: { repos: ['api', 'web'] },
    b: { repos: ['api', 'docs'] },
  });
  await b.call('watch.pause');
  await start();
  const far = await a.ask('web', 'docs');
  expect((await a.held(far, 'stranded')).reason).toMatch(/^Its agent is on b, which wakes nobody/);
  expect(await needs(a)).toEqual(['stranded']);
  await a.call('watch.dismiss', { agent: 'docs' });

  a.relay.cut();
  await a.linked('down');
  const shared = await a.ask('web', 'api');
  await a.ask('docs', 'web');
  await a.ended(1, 'web');
  expect((await a.held(shared, 'offline')).reason).toContain('may be woken on b');
  expect(await needs(a)).toEqual(['offline']);
  expect(starts()).toEqual(['web a']);

  a.relay.mend();
  await a.ended(1, 'api');
  await b.held(shared, 'unanswered');
  expect(starts()).toEqual(['web a', 'api a']);

  // A week on, the silent machine holds nothing.
  a.relay.cut();
  await a.linked('down');
  const late = await a.ask('web', 'api');
  await a.held(late, 'offline');
  a.core.store.write((tx) => {
    tx.run("UPDATE peers SET heard_at = strftime('%Y-%m-%dT%H:%M:%fZ', 'now', '-8 days')");
    tx.changed('peers', '');
  });
  await a.held(late, 'unanswered');
});

test("the machine with headroom wakes, unless it is paused or silent, or the operator's word is for another", async () => {
  const { a, b, starts, released } = await preferringA();
  const settled = async (id) => {
    for (const machine of [a, b]) await machine.held(id, 'unanswered');
    await released();
  };
  await settled(await b.ask('web', 'api'));
  expect(starts()).toEqual(['api a']);

  await b.call('watch.wake', { agent: 'api' });
  await b.ended(2);
  await released();
  await a.call('watch.pause');
  await settled(await b.ask('web', 'api'));
  expect(starts()).toEqual(['api a', 'api b', 'api b']);

  await a.call('watch.resume');
  await eventually(() => readPeers(b.core)[0].can_wake);
  a.relay.stall();
  const id = await b.ask('web', 'api');
  expect((await b.held(id, 'preferred')).reason).toMatch(/^a has more headroom/);
  b.configure({ peer_grace_secs: 2 });
  expect((await b.started(3)).prompt).toContain(id);
});

test('an open session is nudged on its machine, and the answer that it read wakes nobody afterwards', async () => {
  const { a, b, start, starts, released } = await createMachines(TWO);
  const actor = a.session('one', 'api');
  const daemons = await start();
  await eventually(async () => (await b.holders()).includes('api a'));
  await a.ask('api', 'web');
  await eventually(async () => (await b.pending('web')).length === 1);
  const id = await b.signal('web', 'api', 'answer', { note: '8443' });
  expect((await b.held(id, 'elsewhere')).reason).toContain('session of its agent is open on a');
  await eventually(() => daemons.a.output.stderr.includes('Nudged api'));

  expect(await a.inbox('api', actor)).toMatchObject([{ id }]);
  touchSession(a.core, findSession(a.core, 'one'), 'ended');
  await released();
  await eventually(async () => (await b.status()).waiting.every(({ agent }) => agent !== 'api'));
  expect(starts()).toEqual([]);
});
