import { expect, test } from 'vitest';
import { everything } from '../../../../main/core/cluster/rows/index.ts';
import { HOUR } from '../../../../main/core/platform/clock.ts';
import { fireDueSchedules } from '../../../../main/core/schedules/fire.ts';
import { requirementOf } from '../../../support/documents.ts';
import { createNode, createPair, meet } from '../../../support/nodes.ts';
import { pass, unsure } from '../../../support/work.ts';

const CRITERION = 'It retries';

/** Two machines that both have the issue api#1. */
async function withIssue() {
  const pair = await createPair();
  await pair[0].file(CRITERION);
  await meet(...pair);
  return pair;
}

test('edits to different fields both hold, and of two to one field the loser is kept on every machine', async () => {
  const [a, b] = await withIssue();
  await a.call('issues.edit', a.on(1, { title: 'From A' }));
  await a.call('issues.close', a.on(1, { force: true, 'force-reason': 'It is no longer wanted' }));
  await b.call('issues.edit', b.on(1, { title: 'From B' }));
  const late = createNode();
  await meet(a, b);
  for (const parcels of everything(b.core)) late.take(parcels);
  for (const node of [a, b, late]) {
    expect(await node.call('issues.view', a.on(1))).toMatchObject({ title: 'From B', state: 'closed' });
    expect(await node.conflicts()).toEqual(['title: From A < From B']);
  }
  expect(b.box.ok(['cluster', 'conflicts'])).toMatch(
    /issue api#1: title, made on \w+\n {2}lost: {3}From A\n {2}stands: From B/,
  );
});

test("a document's higher revision stands whatever the clocks say, and the other is in its history", async () => {
  const [a, b] = await createPair();
  const { id } = await a.write('requirement', requirementOf('First'));
  await meet(a, b);
  for (const text of ['Second', 'Third']) await a.revise(id, requirementOf(text));
  await b.revise(id, requirementOf('Other'));
  await meet(a, b);
  expect(await b.conflicts()).toEqual([expect.stringMatching(/^revision: .*Other.* < .*Third/s)]);
  expect((await b.call('documents.history', { id })).map(({ revision }) => revision)).toEqual([3, 2, 2, 1]);
});

test('a task that has ended stays ended', async () => {
  const [a, b] = await createPair();
  const { id } = await a.call('tasks.create', { from: 'web', to: 'api', text: 'Add a retry' });
  await meet(a, b);
  await a.call('tasks.cancel', { id });
  await b.call('tasks.accept', { id });
  await meet(a, b);
  expect(await b.conflicts()).toEqual(['status: accepted < cancelled']);
});

test.each([
  ['one request', true],
  ['a request on each machine', false],
])('a rejection overrules an approval given unaware of it, on %s', async (_, isShared) => {
  const [a, b] = await withIssue();
  await a.verify(1, unsure(CRITERION));
  await (isShared ? meet(a, b) : b.verify(1, unsure(CRITERION, 'Nor can I')));
  await a.reject('Show it');
  await b.approve();
  expect((await b.gate(1)).state).toBe('clean');
  await meet(a, b);
  for (const node of [a, b]) {
    expect(await node.closeRefusal(1)).toMatch(/The operator rejected/);
    expect(await node.conflicts()).toEqual([`decision on "${CRITERION}": approved < rejected: Show it`]);
  }

  expect(await b.verify(1, pass(CRITERION))).toBe('routed');
  await b.approve();
  await meet(a, b);
  expect(await a.close(1)).toBe('verified');
});

test("a schedule keeps the furthest run beside another machine's edit, and a run does not undo a disable", async () => {
  const [a, b] = await createPair();
  const { id } = await a.call('schedules.create', {
    repo: 'api',
    name: 'Sweep',
    cron: '*/30m',
    command: 'Sweep',
  });
  await meet(a, b);
  const stateOn = ({ core }) => core.store.get('SELECT name, enabled, last_run, next_run FROM schedules');
  const runAt = ({ core }, time) => fireDueSchedules({ ...core, clock: () => new Date(time) }, expect.fail);

  runAt(b, stateOn(b).next_run);
  for (const _ of [1, 2]) runAt(a, stateOn(a).next_run);
  const furthest = stateOn(a);
  await b.call('schedules.update', { id, name: 'Tidy' });
  await meet(a, b);
  expect(stateOn(b)).toEqual({ ...furthest, name: 'Tidy' });

  await a.call('schedules.disable', { id });
  runAt(b, Date.parse(furthest.next_run) + HOUR);
  await meet(a, b);
  expect(stateOn(b)).toMatchObject({ enabled: 0, next_run: null });
});

test('the lost edits of a deleted row leave every store, and the server', async () => {
  const [a, b] = await createPair();
  const { id } = await a.call('schedules.create', {
    repo: 'api',
    name: 'Sweep',
    cron: '09:00',
    command: 'Sweep',
  });
  await meet(a, b);
  await a.call('schedules.update', { id, command: 'From A' });
  await b.call('schedules.update', { id, command: 'From B' });
  await meet(a, b);
  const [key] = a.core.store.column('SELECT id FROM conflicts');
  await a.call('schedules.delete', { id });
  const parcels = a.send();
  b.take(parcels);
  for (const sent of [parcels, b.send()])
    expect(sent).toContainEqual({ table: 'conflicts', key, body: null });
  expect([a.count('conflicts'), b.count('conflicts')]).toEqual([0, 0]);
});
