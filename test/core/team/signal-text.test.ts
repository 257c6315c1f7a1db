import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { composeSignal, parseDetails, parseSignal } from '../../../main/core/team/signal-text.ts';
import { anyText, forAll } from '../../support/property.ts';

test.each([
  [
    '@web handoff:ready {topic: auth, pr: 42} -- green',
    'web',
    'handoff',
    'ready',
    { topic: 'auth', pr: '42' },
  ],
  ['@Web: question', 'web', 'question', null, {}],
  ['@web, question', 'web', 'question', null, {}],
  ['@meatbag request:a:b', 'operator', 'request', 'a:b', {}],
  ['@web', 'web', null, null, {}],
  ['@web -- hello', 'web', null, null, {}],
  ['@@web question', null, 'question', null, {}],
  ['@ question', null, 'question', null, {}],
  ['@web rfc{budget: 2h', 'web', 'rfc', null, { budget: '2h' }],
  ['@web info -- use {a: 1}', 'web', 'info', null, {}],
  ['@web info\n{a: 1}', 'web', 'info', null, {}],
])('%j goes to %s with the verb %s', (text, recipient, verb, status, details) => {
  expect(parseSignal(text)).toEqual({ recipient, verb, status, details, noteStart: expect.any(Number) });
});

test('details split at the first colon, drop what has no key, and keep the last of a key', () => {
  expect(parseDetails('a:1, url: http://x , loose, :v, a:2')).toEqual({ a: '2', url: 'http://x' });
});

test('a text is a signal exactly when it starts with @', async () => {
  await forAll(
    anyText,
    (text) => (parseSignal(text) !== null) === text.startsWith('@') && parseSignal(`@${text}`) !== null,
  );
});

test('a composed signal parses back to its parts, whatever its note holds', async () => {
  const word = fc.stringMatching(/^[a-z][a-z0-9-]{0,5}$/);
  const parts = fc.record({
    to: word,
    verb: word,
    status: fc.option(word, { nil: undefined }),
    details: fc.dictionary(word, word),
    note: anyText,
  });
  await forAll(parts, ({ to, verb, status, details, note }) => {
    const text = composeSignal({ to, verb, status, details, note });
    const { noteStart, ...parsed } = parseSignal(text);
    expect(parsed).toEqual({ recipient: to, verb, status: status ?? null, details: { ...details } });
    expect(noteStart ? text.slice(noteStart) : '').toBe(note.trim());
  });
});
