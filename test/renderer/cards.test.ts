import { expect, test } from 'vitest';
import { matching, neighbour, questionOf } from '../../renderer/views/board/cards.ts';

test.each([
  ['', 2],
  ['  API   retry ', 1],
  ['cafe\u0301', 1],
  ['#12 urgent', 1],
  ['task web', 1],
  ['task retry', 0],
])('the filter "%s" keeps %i of the cards', (text, count) => {
  const cards = [
    { kind: 'issue', id: 'api#12', title: 'Retry the Café', labels: ['urgent'], agent: null },
    { kind: 'task', id: '01', repo: 'web', from: 'api', title: 'Announce', agent: 'web' },
  ];
  expect(matching(cards, text)).toHaveLength(count);
});

test.each([
  [null, 'up', 'a'],
  ['a', 'down', 'b'],
  ['a', 'up', undefined],
  ['b', 'right', 'c'],
  ['c', 'left', 'a'],
  ['c', 'right', undefined],
])('from %s, %s leads to %s, passing over an empty column', (from, direction, to) => {
  expect(neighbour([[{ id: 'a' }, { id: 'b' }], [], [{ id: 'c' }]], from, direction)?.id).toBe(to);
});

test.each([
  ['issue', 'open', 'in-progress', 'agent'],
  ['issue', 'blocked', 'in-progress', null],
  ['task', 'open', 'in-progress', null],
  ['issue', 'in-progress', 'blocked', 'reason'],
  ['issue', 'needs-you', 'blocked', null],
  ['task', 'done', 'blocked', null],
])('moving an %s from %s to %s asks for: %s', (kind, column, to, question) => {
  expect(questionOf({ kind, column }, to)).toBe(question);
});
