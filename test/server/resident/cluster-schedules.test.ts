import { expect, test } from 'vitest';
import { openLeases } from '../../../main/core/cluster/leases/bucket.ts';
import { DAY, HOUR, MINUTE } from '../../../main/core/platform/clock.ts';
import { clockOffBy } from '../../support/clock.ts';
import { createMachines } from '../../support/machines.ts';
import { missingNats } from '../../support/nats.ts';
import { skipWhen } from '../../support/requires.ts';
import { eventually } from '../../support/wakes.ts';

skipWhen(missingNats);

const NONE = { repos: [] };

/** A schedule whose first run is `inMs` from now, and whose second is a day after. */
async function schedule(machine, command, inMs = 0) {
  machine.advance(inMs - DAY);
  const { id } = await machine.call('schedules.create', {
    name: command,
    cron: '*/1440m',
    command,
    repo: 'api',
  });
  machine.advance(DAY - inMs);
  return id;
}

/** A deferral that is due. */
async function deferral(machine, item) {
  machine.advance(-3 * DAY);
  await machine.call('work.defer', { repo: 'api', 'work-item': item, until: '1d' });
  machine.advance(3 * DAY);
}

const rows = ({ core }) => core.store.all('SELECT id, origin, hlc, text FROM reflections ORDER BY text');
const posted = (machine) => rows(machine).map(({ text }) => text.replace(/.*due: (\S+).*/s, '$1'));
const isIdle = async (machine) =>
  (await machine.call('schedules.list')).every(({ last_run, name }) => last_run || name === 'Not yet') &&
  machine.core.store.number('SELECT count(*) FROM deferrals') + machine.sync().unsent === 0;

/** Waits until all have fired or heard of everything, and hold the same posts. */
const agreed = (machines, count) =>
  eventually(async () => {
    const states = new Set(machines.map((one) => JSON.stringify(rows(one))));
    return (
      states.size === 1 &&
      rows(machines[0]).length >= count &&
      (await Promise.all(machines.map(isIdle))).every(Boolean)
    );
  });

/** How many posts a machine has made itself, before any merge. */
const made = ({ core }) =>
  core.store.number("SELECT count(*) FROM changes WHERE table_name = 'posts' AND key != ''");

test('each run and each deferral is fired by one machine, with one clock an hour ahead and one behind', async () => {
  const { a, b, c, start } = await createMachines({ a: NONE, b: NONE, c: NONE });
  const daemons = await start({ b: clockOffBy(HOUR), c: clockOffBy(-HOUR) });
  await schedule(a, 'Due for all', -2 * HOUR);
  await schedule(c, 'Not yet', 30 * MINUTE);
  await schedule(b, 'Due now');
  await deferral(c, 'cache');

  await agreed([a, b, c], 3);
  expect(posted(a)).toEqual(['cache', 'Due for all', 'Due now']);
  expect(made(a) + made(b) + made(c)).toBe(3);

  // With the others frozen, the slow clock fires on time, and the fast one no sooner.
  for (const [machine, others] of [
    [b, [a, c]],
    [c, [a, b]],
  ]) {
    for (const { name } of others) daemons[name].kill('SIGSTOP');
    await schedule(machine, `Of ${machine.name}`);
    await eventually(() => posted(machine).includes(`Of ${machine.name}`)).finally(() => {
      for (const { name } of others) daemons[name].kill('SIGCONT');
    });
  }
  expect(posted(b)).not.toContain('Not yet');
});

test('a run whose claimer died before posting is fired when the claim has lapsed', async () => {
  const { a, cluster, start } = await createMachines({ a: NONE });
  const name = await schedule(a, 'Claimed');
  const bucket = await openLeases(await cluster.link());
  const claim = { name, purpose: 'run', ttlMs: 600_000, node: 'gone', host: 'laptop' };
  const taken = await bucket.write(await bucket.read(bucket.keyOf(claim)), claim);
  await schedule(a, 'Free');
  await start();
  await eventually(() => posted(a).length > 0);
  expect(posted(a)).toEqual(['Free']);

  await bucket.write(taken, { ...claim, ttlMs: 500 });
  await agreed([a], 2);
  expect(posted(a)).toEqual(['Claimed', 'Free']);
});

test('cut off, a machine fires only what it made, and what both sides fired is one post afterwards', async () => {
  const { a, b, start } = await createMachines({ a: NONE, b: NONE });
  const daemons = await start();
  await schedule(a, 'Of a', HOUR);
  await schedule(b, 'Of b', HOUR);
  await a.call('work.defer', { repo: 'api', 'work-item': 'cache', until: '1d' });
  const known = async (one) =>
    (await one.call('schedules.list')).length + one.core.store.number('SELECT count(*) FROM deferrals');
  await eventually(async () => (await known(a)) + (await known(b)) === 6);

  // Two days later, with a run missed on both.
  for (const daemon of Object.values(daemons)) daemon.kill();
  await Promise.all([daemons.a.done, daemons.b.done]);
  a.relay.cut();
  await a.daemon({ env: clockOffBy(2 * DAY + MINUTE) });
  await b.daemon({ env: clockOffBy(2 * DAY) });
  await eventually(() => posted(a).length >= 2 && posted(b).length === 3);
  expect(posted(a)).toEqual(['cache', 'Of a']);

  a.relay.mend();
  await agreed([a, b], 3);
  expect(posted(a)).toEqual(['cache', 'Of a', 'Of b']);
  const nextRuns = async (one) => (await one.call('schedules.list')).map(({ next_run }) => next_run).sort();
  expect(await nextRuns(a)).toEqual(await nextRuns(b));
});
