import { expect, test } from 'vitest';
import { DAY } from '../../../main/core/platform/clock.ts';
import { agent } from '../../support/core.ts';
import { createTeam, ids, texts } from '../../support/team.ts';

test('the bullpen lists live posts newest first, by kind and by date', async () => {
  const { post, reflect, bullpen, advance, refusal } = createTeam();
  const old = await post('api', '@web info');
  advance(3 * DAY);
  const fresh = await post('api', 'musing');
  await reflect('private');
  const listed = async (flags) => ids(await bullpen(flags));
  expect(await listed({})).toEqual([fresh, old]);
  for (const flags of [{ signals: true }, { until: '2d' }]) expect(await listed(flags)).toEqual([old]);
  for (const flags of [{ musings: true }, { since: '1d' }, { limit: 1 }])
    expect(await listed(flags)).toEqual([fresh]);
  expect(await refusal('team.bullpen', { repo: 'a', signals: true, musings: true })).toMatch(/^Usage/);
});

test('expired and resolved posts show only on request', async () => {
  const { post, bullpen, advance, call } = createTeam();
  await post('api', 'stale');
  await post('api', 'doctrine', { tags: 'doctrine' });
  advance(2 * DAY);
  await call('team.resolve', { id: await post('api', 'resolved') });
  expect(texts(await bullpen())).toEqual(['doctrine']);
  expect(texts(await bullpen({ 'include-stale': true }))).toEqual(['doctrine', 'stale']);
  expect(texts(await bullpen({ 'include-resolved': true }))).toEqual(['resolved', 'doctrine']);
});

test('any reading marks every post as seen for that reader alone, and counting marks none', async () => {
  const { post, bullpen, call } = createTeam();
  const unread = async (repo) => (await call('team.unread', { repo })).unread;
  await post('web', 'own');
  await post('api', '@cli info');
  expect([await unread('web'), await unread('web')]).toEqual([2, 2]);
  await bullpen({ repo: 'web', musings: true });
  expect([await unread('web'), await unread('cli')]).toEqual([0, 2]);
  expect(await bullpen({ repo: 'web' })).toHaveLength(2);
});

test('archiving takes what every reader has seen, except open asks, checkpoints and doctrine', async () => {
  const { post, bullpen, call } = createTeam();
  await post('api', 'seen');
  await post('api', '@web question');
  await post('api', 'rule', { tags: 'doctrine' });
  await call('checkpoint.save', { repo: 'api', text: 'here' });
  expect(await call('team.archive')).toEqual({ archived: 0 });
  await bullpen({ repo: 'web' });
  await post('api', 'seen by one');
  await bullpen({ repo: 'cli' });
  expect(await call('team.archive')).toEqual({ archived: 1 });
  expect(texts(await bullpen({ archived: true, until: '9d' }))).toEqual(['seen']);
  expect(await bullpen()).toHaveLength(4);
});

test('resolving closes a post and its replies once, and a later reply shows again', async () => {
  const { post, reflect, bullpen, call, refusal } = createTeam();
  const id = await post('api', 'topic');
  const reply = await post('web', 'reply', { follows: id });
  expect(await call('team.resolve', { id })).toMatchObject({ resolved: 2 });
  expect(await call('team.resolve', { id })).toMatchObject({ resolved: 0 });
  const later = await post('cli', 'wait', { follows: reply });
  expect(ids(await bullpen())).toEqual([later]);
  expect(await refusal('team.resolve', { id: await reflect('mine') })).toContain('not a post');
});

test('a decision linked at resolving is recalled together with its discussion', async () => {
  const { post, reflect, recall, call, refusal, bullpen } = createTeam();
  const id = await post('api', 'Which queue?');
  expect(await refusal('team.resolve', { id, reflection: 'ffffffff' })).toMatch(/^ReflectionNotFound/);
  expect(await bullpen()).toHaveLength(1);
  const reflection = await reflect('We chose NATS. It is small.');
  await call('team.resolve', { id, reflection });
  expect((await recall({ context: 'queue' }))[0].links).toEqual([
    { role: 'decision', id: reflection, repo: 'api', card: 'We chose NATS.' },
  ]);
  expect((await recall({ context: 'nats' }))[0].links).toMatchObject([{ role: 'discussion', id }]);
});

test('archiving spares a signal until its recipient has had it', async () => {
  const { signal, bullpen, inbox, call } = createTeam();
  const id = await signal('api', 'web', 'info');
  await bullpen({ repo: 'api' });
  expect(await call('team.archive')).toEqual({ archived: 0 });
  expect(ids(await inbox('web'))).toEqual([id]);
  expect(await call('team.archive')).toEqual({ archived: 1 });
});

test("an agent may withdraw its own ask to the operator, and not another's", async () => {
  const { signal, pending, call, refusal } = createTeam();
  const id = await signal('api', 'operator', 'question');
  expect(await refusal('team.resolve', { id }, agent('web'))).toContain('OperatorOnly');
  expect(ids(await pending('operator'))).toEqual([id]);
  await call('team.resolve', { id }, agent('api'));
  expect(await pending('operator')).toEqual([]);
});
