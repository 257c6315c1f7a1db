import { expect, test } from 'vitest';
import { renderBullpen, renderInbox, renderPending } from '../../../main/core/team/render.ts';
import { createTeam, ids } from '../../support/team.ts';

test('a signal is stored in the one grammar, with its domain, tags and parent', async () => {
  const { post, signal, view } = createTeam();
  const follows = await post('api', 'The long version');
  const id = await signal('api', '@Web', 'handoff', {
    status: 'ready',
    details: 'topic:auth,pr:42',
    note: 'green',
    domain: 'auth',
    tags: 'a',
    follows,
  });
  expect(await view(id)).toMatchObject({
    text: '@web handoff:ready {topic: auth, pr: 42} -- green',
    audience: 'team',
    domain: 'auth',
    tags: ['a'],
    parent_id: follows,
  });
});

test('the verb alone decides whether a reply is owed', async () => {
  const { signal, pending } = createTeam();
  const owed = ['question', 'request', 'handoff', 'correction', 'proposal', 'decision', 'routing', 'rfc'];
  for (const verb of [...owed, 'announce', 'ack', 'info', 'answer', 'Question', 'ponder']) {
    await signal('api', 'web', verb, { status: 'blocked', details: 'budget:1h' });
  }
  expect((await pending('web')).map(({ verb }) => verb)).toEqual(owed);
});

test('a note may have 280 characters, however many bytes they take', async () => {
  const { attempt, refusal } = createTeam();
  const signal = (length) => ({ repo: 'api', to: 'web', verb: 'info', note: '😀'.repeat(length) });
  expect((await attempt('team.signal', signal(280))).ok).toBe(true);
  expect(await refusal('team.signal', signal(281))).toMatch(/^Refused.*280.*legion post/);
});

test.each([
  ['team.signal', { repo: 'api', to: 'web', verb: 'rfc' }],
  ['team.signal', { repo: 'api', to: 'web', verb: 'rfc', details: 'budget:', note: '{budget: 2h}' }],
  ['team.post', { repo: 'api', text: '  @web rfc:draft -- split it?' }],
  ['team.message', { to: 'web', verb: 'rfc', text: 'split it?' }],
])('an rfc without a budget is refused through %s', async (name, input) => {
  const { refusal, bullpen } = createTeam();
  expect(await refusal(name, input)).toBe(
    'Refused: The verb rfc needs "budget" in its details, as in --details "budget:2h".',
  );
  expect(await bullpen()).toEqual([]);
});

test.each(['api', '@API', 'api:', 'backend', 'worker', 'self'])(
  'a signal from api to %s, which is itself, is refused aloud',
  async (to) => {
    const { refusal, bullpen, watch } = createTeam();
    watch({ api: 'agent = "backend"', worker: 'agent = "backend"' });
    expect(await refusal('team.signal', { repo: 'api', to, verb: 'question' })).toContain(
      'cannot signal itself',
    );
    expect(await bullpen()).toEqual([]);
  },
);

test.each([
  { to: 'a,b' },
  { to: '@@web' },
  { to: '@' },
  { verb: 'two words' },
  { status: 'a{b' },
  { details: 'a:{b}' },
  { follows: 'ffffffff' },
])('a signal with %o is refused and not stored malformed', async (input) => {
  const { attempt, bullpen } = createTeam();
  expect((await attempt('team.signal', { repo: 'api', to: 'web', verb: 'info', ...input })).ok).toBe(false);
  expect(await bullpen()).toEqual([]);
});

test.each([
  ['bakend', ['backend', 'frontend'], 'nearest known name is "backend"'],
  ['ml', ['backend'], 'nearest known name is "backend"'],
  ['apis', ['backend'], 'nearest known name is "backend"'],
  ['opertor', ['backend'], 'nearest known name is "operator"'],
  ['web', [], 'No other agent is known yet'],
])('a signal to the unknown %s among %o is stored, with the warning: %s', async (to, known, warning) => {
  const { reflect, notices, pending } = createTeam();
  for (const repo of known) await reflect('x', { repo });
  expect(await notices('team.signal', { repo: 'api', to, verb: 'question' })).toEqual([
    expect.stringContaining(warning),
  ]);
  expect(await pending(to)).toHaveLength(1);
});

test('a known address brings no warning; a misspelt verb and a detail with no key do', async () => {
  const { notices, watch } = createTeam();
  watch({ web: 'agent = "site"\nbroadcast_tags = ["ui"]' });
  const send = (input) => notices('team.signal', { repo: 'api', to: 'web', verb: 'info', ...input });
  for (const to of ['web', 'site', 'ui', 'all', 'everyone', 'meatbag'])
    expect(await send({ to })).toEqual([]);
  expect(await send({ verb: 'questoin' })).toEqual([expect.stringContaining('Did you mean "question"?')]);
  expect(await send({ details: 'a:1,loose' })).toEqual([expect.stringMatching(/Left out.*loose/)]);
});

test('a question posted without its verb is told that it asks for no reply', async () => {
  const { notices } = createTeam();
  expect(await notices('team.post', { repo: 'api', text: '@operator can we drop the cookie?' })).toEqual([
    expect.stringMatching(/"can" is not a known verb, so it asks for no reply.*question/),
  ]);
});

test('a post to @self is a private reflection, with a notice', async () => {
  const { notices, bullpen, recall } = createTeam();
  expect(await notices('team.post', { repo: 'api', text: '@self remember' })).toEqual([
    expect.stringContaining('private'),
  ]);
  expect(await bullpen()).toEqual([]);
  expect(await recall({ latest: true })).toHaveLength(1);
});

test('a post that starts with @ and has braces and paragraphs is shown everywhere as it was written', async () => {
  const { post, bullpen, inbox, pending } = createTeam();
  const text = '@Web:  question about {a:1,b} and {"c": {}}\n\nSecond -- paragraph';
  await post('api', text);
  for (const shown of [
    renderBullpen({ posts: await bullpen() }),
    renderPending('web', await pending('web'), 1),
    renderInbox(await inbox('web')),
  ]) {
    expect(shown).toContain(text.replaceAll('\n', '\n  '));
  }
});

test("the operator's message may be long, and retires only the ask that it follows", async () => {
  const { signal, call, pending, inbox } = createTeam();
  const [first, second] = [
    await signal('api', 'operator', 'question'),
    await signal('api', 'operator', 'question'),
  ];
  await call('team.message', { to: 'api', verb: 'info', text: 'x'.repeat(1000) });
  await call('team.message', { to: 'api', verb: 'answer', text: 'Yes', follows: second });
  expect(ids(await pending('operator'))).toEqual([first]);
  expect(await inbox('api')).toMatchObject([
    { repo: 'operator', resolves: null },
    { resolves: second, thread_id: second },
  ]);
});
