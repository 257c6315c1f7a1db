import { expect, test } from 'vitest';
import { DAY } from '../../../main/core/platform/clock.ts';
import { renderPending } from '../../../main/core/team/render.ts';
import { createTeam, ids } from '../../support/team.ts';

test('looking at six asks retires none; answering them leaves none for the next session, and the threads stay', async () => {
  const { box, signal, pending, inbox, bullpen } = createTeam();
  const senders = ['a', 'b', 'c', 'd', 'e', 'f'];
  const asks = [];
  for (const repo of senders) asks.push(await signal(repo, 'web', 'question'));
  for (const look of [pending, inbox, (repo) => bullpen({ repo })]) expect(await look('web')).toHaveLength(6);
  expect(ids(await pending('web'))).toEqual(asks);
  for (const repo of senders) await signal('web', repo, 'answer');
  expect(await createTeam({ box }).pending('web')).toEqual([]);
  expect(ids(await bullpen())).toEqual(expect.arrayContaining(asks));
});

test('a reply retires every ask of the agent it goes to and says how many, and a broadcast retires none', async () => {
  const { signal, pending, notices } = createTeam();
  for (const verb of ['question', 'request']) await signal('api', 'web', verb);
  const other = await signal('cli', 'web', 'question');
  await signal('web', 'all', 'answer');
  expect(await notices('team.signal', { repo: 'web', to: 'api', verb: 'info' })).toEqual([
    'Retired 2 pending asks from api.',
  ]);
  expect(ids(await pending('web'))).toEqual([other]);
});

test.each([
  ['the oldest ask', () => ({}), 0, []],
  ['the ask it follows', (asks) => ({ follows: asks[1] }), 1, []],
  ['the ask it names, and leaves the other pending', (asks) => ({ details: `resolves:${asks[1]}` }), 1, [0]],
  ['the ask it names by a prefix', (asks) => ({ details: `resolves:${asks[1].slice(0, 30)}` }), 1, [0]],
])('an answer is stamped with %s', async (_which, flags, answered, left) => {
  const { signal, pending, inbox } = createTeam();
  const asks = [await signal('api', 'web', 'question'), await signal('api', 'web', 'question')];
  await signal('web', 'api', 'answer', { details: 'pr:1', ...flags(asks) });
  const id = asks[answered];
  expect(await inbox('api')).toMatchObject([
    { resolves: id, thread_id: id, text: expect.stringContaining(`resolves: ${id}}`) },
  ]);
  expect(ids(await pending('web'))).toEqual(left.map((n) => asks[n]));
});

test("a stamp that is invented, someone else's ask or no ask resolves nothing", async () => {
  const { signal, notices, inbox } = createTeam();
  for (const id of [
    'invented',
    await signal('cli', 'web', 'question'),
    await signal('api', 'cli', 'question'),
    await signal('api', 'web', 'info'),
  ]) {
    expect(
      await notices('team.signal', { repo: 'web', to: 'api', verb: 'answer', details: `resolves:${id}` }),
    ).toEqual([expect.stringContaining('resolves nothing')]);
  }
  expect((await inbox('api')).map(({ resolves }) => resolves)).toEqual([null, null, null, null]);
});

test.each([
  ['team.signal', { to: 'api', verb: 'answer', details: 'resolves:deadbeef' }],
  ['team.signal', { to: 'api', verb: 'info', details: 'resolves:deadbeef' }],
  ['team.post', { text: '@api answer {resolves: deadbeef} -- yes' }],
])('a mistyped id through %s %o leaves every ask pending, and says so', async (name, input) => {
  const { signal, notices, pending, inbox } = createTeam();
  const asks = [await signal('api', 'web', 'question'), await signal('api', 'web', 'question')];
  expect(await notices(name, { repo: 'web', ...input })).toEqual([
    expect.stringContaining('retires nothing'),
  ]);
  expect(ids(await pending('web'))).toEqual(asks);
  expect(await inbox('api')).toMatchObject([{ resolves: null }]);
});

test.each(['all', 'everyone'])(
  'an ask to %s is owed by each other agent until it replies, but is not directed',
  async (to) => {
    const { signal, pending } = createTeam();
    const id = await signal('api', to, 'request');
    await signal('web', 'api', 'answer');
    expect([await pending('api'), await pending('web'), await pending('cli')].map(ids)).toEqual([
      [],
      [],
      [id],
    ]);
    expect(await pending('cli', { directed: true })).toEqual([]);
  },
);

test.each(['@web:', '@WEB', '@site', '@docs', '@ui'])(
  'inbox, pending replies and needs agree that %s is the agent of web',
  async (address) => {
    const { post, pending, inbox, call, watch } = createTeam();
    watch({ web: 'agent = "site"\nbroadcast_tags = ["ui"]', docs: 'agent = "site"' });
    const id = await post('api', `${address} question -- ready?`);
    const roads = [pending, inbox, async (repo) => (await call('team.needs', { repo })).needs];
    for (const road of roads) expect([ids(await road('web')), ids(await road('we'))]).toEqual([[id], []]);
  },
);

test('a repo with a space or an accent in its name can ask and be answered', async () => {
  const { signal, pending, inbox } = createTeam();
  const ask = await signal('Équipe Web', 'api', 'question');
  await signal('api', 'Équipe Web', 'answer');
  expect(await pending('api')).toEqual([]);
  expect(await inbox('équipe-web')).toMatchObject([{ resolves: ask }]);
});

test('an ask is no longer owed once it is resolved or a week old', async () => {
  const { signal, pending, call, advance } = createTeam();
  const [id, kept] = [await signal('api', 'web', 'question'), await signal('api', 'web', 'question')];
  await call('team.resolve', { id });
  advance(6 * DAY);
  expect(ids(await pending('web'))).toEqual([kept]);
  advance(DAY);
  expect(await pending('web')).toEqual([]);
});

test('a failure to retire does not cost the signal', async () => {
  const { core, signal, attempt, inbox } = createTeam();
  await signal('api', 'web', 'question');
  core.store.write((tx) =>
    tx.run("CREATE TRIGGER fail BEFORE INSERT ON retired_asks BEGIN SELECT RAISE(ABORT, 'no'); END"),
  );
  expect(await attempt('team.signal', { repo: 'web', to: 'api', verb: 'answer' })).toMatchObject({
    ok: true,
    notices: [expect.stringContaining('still pending')],
  });
  expect(await inbox('api')).toHaveLength(1);
});

test('a failure that ends the transaction is never reported as sent', async () => {
  const { core, signal, attempt, inbox } = createTeam();
  await signal('api', 'web', 'question');
  core.store.write((tx) =>
    tx.run("CREATE TRIGGER fail BEFORE INSERT ON retired_asks BEGIN SELECT RAISE(ROLLBACK, 'disk'); END"),
  );
  expect(await attempt('team.signal', { repo: 'web', to: 'api', verb: 'answer' })).toMatchObject({
    error: { message: expect.stringContaining('disk') },
    notices: [],
  });
  expect(await inbox('api')).toEqual([]);
});

test('a list of asks counts those it leaves out, and says where they are', async () => {
  const { signal, pending } = createTeam();
  await signal('api', 'web', 'question');
  expect(renderPending('web', await pending('web'), 3)).toContain(
    '- ... and 2 more. See `legion bullpen --repo web --signals`.',
  );
});

test('an answer that names two asks by one prefix is refused with both, and retires neither', async () => {
  const { signal, pending, refusal } = createTeam();
  const asks = [await signal('api', 'web', 'question'), await signal('api', 'web', 'question')];
  const answer = { repo: 'web', to: 'api', verb: 'answer', details: `resolves:${asks[0].slice(0, 2)}` };
  expect(await refusal('team.signal', answer)).toMatch(
    new RegExp(`AmbiguousId.*${asks[0]}.*${asks[1]}`, 's'),
  );
  expect(ids(await pending('web'))).toEqual(asks);
});
