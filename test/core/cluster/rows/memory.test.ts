import fs from 'node:fs';
import { expect, test } from 'vitest';
import { everything } from '../../../../main/core/cluster/rows/index.ts';
import { DAY } from '../../../../main/core/platform/clock.ts';
import { markSignal } from '../../../../main/core/watch/signals.ts';
import { createNode, createPair, meet } from '../../../support/nodes.ts';
import { ids, texts } from '../../../support/team.ts';

const rootsOf = ({ core }) =>
  core.store.column("SELECT text FROM reflections WHERE domain = 'identity' AND archived_at IS NULL");

test('boosts add up, however often they arrive and even ahead of their reflection', async () => {
  const [a, b] = await createPair();
  const id = await a.reflect('Retry with backoff');
  await meet(a, b);
  for (const node of [a, a, b]) await node.call('memory.boost', { id });
  await meet(a, b);

  const late = createNode();
  const parcels = [...everything(a.core)].flat().reverse();
  for (const parcel of [...parcels, ...parcels]) late.take([parcel]);
  for (const node of [a, b, late])
    expect(node.core.store.column('SELECT count FROM boost_totals')).toEqual([3]);
});

test('a forget outlasts cleanup and a long absence, and the machine that returns takes its own copies back', async () => {
  const [a, b] = await createPair();
  const id = await a.reflect('The password is swordfish');
  await meet(a, b);
  await b.call('memory.retag', { id, 'set-domain': 'ops' });
  await b.call('memory.boost', { id });
  const stale = b.send();

  await a.call('memory.forget', { id });
  const forget = a.send();
  expect(forget).toContainEqual({ table: 'reflections', key: id, body: null });
  expect(JSON.stringify(forget)).not.toContain('swordfish');
  a.advance(400 * DAY);
  expect(await a.call('upkeep.cleanup', { 'retention-days': 0 })).toMatchObject({ tombstones: 0 });
  a.take(stale);

  b.take(forget);
  expect(b.send().map(({ table, body }) => [table, body])).toEqual([
    ['reflections', null],
    ['boosts', null],
  ]);
  for (const { count, core } of [a, b]) {
    expect([count('reflections'), count('boosts')]).toEqual([0, 0]);
    const { store } = core.config.paths;
    for (const file of [store, `${store}-wal`])
      expect(fs.readFileSync(file).includes('swordfish')).toBe(false);
  }
});

test('a note that follows one forgotten meanwhile follows what came before that', async () => {
  const [a, b] = await createPair();
  const first = await a.reflect('First');
  const second = await a.reflect('Second', { follows: first });
  await meet(a, b);
  await a.call('memory.forget', { id: second });
  const third = await b.reflect('Third', { follows: second });
  await meet(a, b);
  expect(a.core.store.column('SELECT parent_id FROM reflections WHERE id = @third', { third })).toEqual([
    first,
  ]);
});

test('an edit made in knowledge of another beats it, though its clock is an hour behind', async () => {
  const [a, b] = await createPair();
  const id = await b.reflect('A lesson');
  await b.call('memory.retag', { id, 'set-domain': 'ops' });
  await b.call('checkpoint.save', { repo: 'api', text: 'Half done' });
  await meet(a, b);
  await a.call('memory.retag', { id, 'set-domain': 'db' });
  await a.call('checkpoint.save', { repo: 'api', text: 'All done' });
  await meet(a, b);
  expect(b.core.store.column('SELECT domain FROM reflections WHERE id = @id', { id })).toEqual(['db']);
  expect(JSON.stringify(await b.call('checkpoint.show', { repo: 'api' }))).toContain('All done');
  expect(await b.conflicts()).toEqual([]);
});

test('of two identities one is the root, the other is on record, and retiring the root does not bring it back', async () => {
  const [a, b] = await createPair();
  await a.reflect('I am careful', { whoami: true });
  const kept = await b.reflect('I am quick', { whoami: true });
  await meet(a, b);
  for (const node of [a, b]) {
    expect(rootsOf(node)).toEqual(['I am quick']);
    expect(await node.conflicts()).toEqual(['identity of api: I am careful < I am quick']);
  }
  await a.call('memory.forget', { id: kept, persist: true });
  await meet(a, b);
  expect(rootsOf(b)).toEqual([]);
});

test('a post is mail, on the bullpen and searchable where it arrives, and read marks stay where they were made', async () => {
  const [a, b] = await createPair();
  for (const node of [a, b]) await node.inbox('api');
  const id = await a.signal('web', 'api', 'question', { note: 'Which queue holds the webhooks?' });
  expect(ids(await a.inbox('api'))).toEqual([id]);
  await meet(a, b);
  expect(ids(await b.inbox('api'))).toEqual([id]);
  expect(ids(await b.bullpen())).toEqual([id]);
  expect(ids(await b.recall({ repo: 'web', context: 'webhooks queue' }))).toEqual([id]);

  await b.signal('api', 'web', 'answer', { details: `resolves:${id}`, note: 'The plain one' });
  await meet(a, b);
  expect(await a.pending('api')).toEqual([]);
});

test('what was said days before a machine joined is no mail there', async () => {
  const [a, late] = [createNode(), createNode()];
  await late.inbox('api');
  await a.post('web', 'Old news', { tags: 'design' });
  for (const node of [a, late]) node.advance(3 * DAY);
  await a.post('web', 'Fresh news');
  await meet(a, late);
  expect(texts(await late.inbox('api'))).toEqual(['Fresh news']);
  expect(await late.bullpen()).toHaveLength(2);
});

test("a signal that one machine's wake failed on and another's handled is handled, though that clock is behind", async () => {
  const [a, b] = await createPair();
  const id = await b.signal('web', 'api', 'question');
  markSignal(b.core, 'api', id, 'retry', true);
  await meet(a, b);
  markSignal(a.core, 'api', id, 'handled');
  await meet(a, b);
  expect(b.core.store.all('SELECT mark, failures FROM wake_marks')).toEqual([
    { mark: 'handled', failures: 1 },
  ]);
});
