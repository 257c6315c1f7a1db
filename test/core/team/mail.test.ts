import fs from 'node:fs';
import { expect, test } from 'vitest';
import { findSession, touchSession } from '../../../main/core/agents/sessions.ts';
import { DAY } from '../../../main/core/platform/clock.ts';
import { createTeam, ids, texts } from '../../support/team.ts';

test('a new reader gets the signals addressed to it and no backlog, and a reconnect replays nothing', async () => {
  const { box, post, signal, inbox } = createTeam();
  await post('api', 'old musing');
  await signal('api', 'all', 'announce');
  const ask = await signal('api', 'web', 'question');
  expect(await inbox('web')).toMatchObject([{ id: ask, owed: true }]);
  const fresh = await post('api', 'new musing');
  expect(ids(await createTeam({ box }).inbox('web'))).toEqual([fresh]);
  expect(await inbox('web')).toEqual([]);
});

test("mail is others' musings, broadcasts and own signals, oldest first, each logged once", async () => {
  const { core, post, inbox } = createTeam();
  await post('web', 'my own');
  for (const text of ['musing', '@cli info', '@all info', '@everyone info', '@web info', '@@web info'])
    await post('api', text);
  const mail = await inbox('web');
  expect(texts(mail)).toEqual(['musing', '@all info', '@everyone info', '@web info']);
  await inbox('web');
  const logged = fs
    .readFileSync(core.config.paths.deliveries, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(logged).toMatchObject(mail.map(({ id }) => ({ repo: 'web', reflection_id: id })));
});

test('a post is delivered even when the clock has been set back', async () => {
  const { post, inbox, advance } = createTeam();
  await post('api', '@web info');
  await inbox('web');
  advance(-DAY);
  const id = await post('api', 'earlier by the clock');
  expect(ids(await inbox('web'))).toEqual([id]);
});

test('an inbox gives fifty at a time, and says so only when more is waiting', async () => {
  const { post, attempt } = createTeam();
  for (let n = 0; n < 100; n++) await post('api', `@web info ${n}`);
  const [first, second] = [
    await attempt('team.inbox', { repo: 'web' }),
    await attempt('team.inbox', { repo: 'web' }),
  ];
  expect([first, second].map(({ value, notices }) => [value.mail.length, notices.length])).toEqual([
    [50, 1],
    [50, 0],
  ]);
});

test('two repos of one agent share one inbox', async () => {
  const { post, inbox, watch } = createTeam();
  watch({ web: 'agent = "site"', docs: 'agent = "site"' });
  await post('docs', 'from my other repo');
  const id = await post('api', '@web info');
  expect([await inbox('docs'), await inbox('web')].map(ids)).toEqual([[id], []]);
});

test('expired and resolved posts are not delivered, but the answer in a resolved thread is', async () => {
  const { post, signal, inbox, call, advance } = createTeam();
  const id = await signal('api', 'web', 'question');
  await post('web', 'expires');
  advance(2 * DAY);
  await call('team.resolve', { id: await signal('web', 'api', 'request', { details: 'a:b' }) });
  const answer = await signal('web', 'api', 'answer', { details: `resolves:${id}` });
  await call('team.resolve', { id });
  expect(ids(await inbox('api'))).toEqual([answer]);
});

test('an answer waits for the session that asked, and goes to another once that one has ended', async () => {
  const { core, session, idOf, signal, post, inbox } = createTeam();
  const [asker, other] = [session('s1', 'api'), session('s2', 'api')];
  const exchange = async () => {
    await idOf('team.signal', { to: 'web', verb: 'question' }, asker);
    return signal('web', 'api', 'answer');
  };
  const [answer, later] = [await exchange(), await post('web', 'later')];
  expect(ids(await inbox('api', other))).toEqual([later]);
  expect(ids(await inbox('api', asker))).toEqual([answer]);
  const orphan = await exchange();
  touchSession(core, findSession(core, 's1'), 'ended');
  expect(ids(await inbox('api', other))).toEqual([orphan]);
});
