import { expect, test } from 'vitest';
import { waysInChat, waysInThread } from '../../renderer/views/bullpen/ways.ts';

const musing = (id, repo) => ({ id, repo, kind: 'musing', recipient: null, text: id, note_start: 0 });
const signal = (id, repo, recipient) => ({ ...musing(id, repo), kind: 'record', recipient });
const ask = (id, repo) => ({ ...signal(id, repo, 'operator'), kind: 'ask', unanswered: true });

test.each([
  ['an open ask is answered', [musing('a', 'web'), ask('b', 'api')], 'Answer api'],
  ['two asks are told apart', [ask('a', 'api'), ask('b', 'api')], 'Answer api: a'],
  ['a public thread stays public', [musing('a', 'web'), musing('b', 'api')], 'Post to everyone'],
  [
    'a directed one goes to who wrote last',
    [signal('a', 'web', 'api'), signal('b', 'api', 'web')],
    'Info for api',
  ],
  ["the operator's own goes to its recipient", [signal('a', 'operator', 'web')], 'Info for web'],
])('by default, %s', (_, posts, label) => {
  expect(waysInThread(posts)[0].label).toBe(label);
});

test('no signal but the answer follows an open ask, which it would retire', () => {
  const ways = waysInThread([musing('a', 'api'), ask('b', 'api')]);
  expect(ways.filter((way) => way.signal && way.follows === 'b')).toMatchObject([
    { signal: { verb: 'answer' } },
  ]);
});

test('a chat offers the answer to an open ask, but not first', () => {
  const verbs = waysInChat('api', [ask('a', 'api')]).map((way) => way.signal.verb);
  expect(verbs).toEqual(['question', 'request', 'info', 'answer']);
});
