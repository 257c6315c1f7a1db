import { expect, test } from 'vitest';
import { createTeam, ids, texts } from '../../support/team.ts';

test('threads come most recently active first, by filter, and reading them moves no mark', async () => {
  const { post, signal, call } = createTeam();
  const topic = await post('api', 'topic');
  const ask = await signal('api', 'operator', 'question');
  const reply = await post('web', 'reply', { follows: topic });
  expect(await call('team.threads', { limit: 1 })).toMatchObject({
    threads: [{ id: topic, count: 2, last: { id: reply }, needs_operator: false }],
    more: true,
  });
  expect((await call('team.threads', { filter: 'needs-operator' })).threads).toMatchObject([
    { id: ask, needs_operator: true },
  ]);
  expect(ids(await call('team.thread', { id: reply }))).toEqual([topic, reply]);
  await call('team.resolve', { id: topic });
  expect(ids((await call('team.threads')).threads)).toEqual([ask]);
  expect(ids((await call('team.threads', { history: true })).threads)).toEqual([topic, ask]);
  expect(await call('team.unread')).toEqual({ unread: 1, tasks: 0 });
});

test('a chat holds what the operator and one agent said to each other, oldest first', async () => {
  const { post, call } = createTeam();
  for (const [repo, text] of [
    ['My Api', '@operator a'],
    ['web', '@operator b'],
    ['web', '@my-api c'],
    ['operator', '@my-api d'],
  ])
    await post(repo, text);
  expect(texts((await call('team.chat', { agent: 'my-api' })).posts)).toEqual(['@operator a', '@my-api d']);
});
