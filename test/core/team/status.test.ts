import { expect, test } from 'vitest';
import { HOUR } from '../../../main/core/platform/clock.ts';
import { parseSignal } from '../../../main/core/team/signal-text.ts';
import { isUpdate, needOf } from '../../../main/core/team/status.ts';
import { createTeam, texts } from '../../support/team.ts';

function postOf(text) {
  const { recipient = null, verb = null } = parseSignal(text) ?? {};
  const kind = ['question', 'request'].includes(verb) ? 'ask' : recipient ? 'signal' : 'musing';
  return { text, recipient, verb, kind, domain: null };
}

test.each([
  ['@web question -- review it?', true, 'QUESTION'],
  ['@web request -- review PR 4', true, 'REVIEW'],
  ['@web request -- rebase', true, 'REQUEST'],
  ['@web request -- rebase', false, null],
  ['@web info', false, 'SIGNAL'],
  ['@web answer -- not blocked', false, 'SIGNAL'],
  ['@all info:blocked', false, 'BLOCKER'],
  ['@all info -- the preview is up', false, null],
  ['thanks, @Web.', false, 'MENTION'],
  ['ask @website or me@web', false, null],
  ['@cli info -- blocked', false, null],
])('"%s" (owed: %s) needs %s from web', (text, owed, category) => {
  expect(needOf(postOf(text), { addresses: ['web'] }, owed)).toBe(category);
});

test.each([
  ['@all announce', true],
  ['Merged the fix', true],
  ['still unreleased', false],
  ['@cli question -- is it deployed?', false],
])('"%s" is a change: %s', (text, expected) => {
  expect(isUpdate(postOf(text))).toBe(expected);
});

test('status looks back 8 hours and needs 24, while an owed ask counts at any age', async () => {
  const { post, call, advance } = createTeam();
  for (const text of ['@web question', 'old @web']) await post('api', text);
  advance(16 * HOUR);
  for (const text of ['recent @web', 'shipped earlier']) await post('api', text);
  advance(9 * HOUR);
  await post('api', 'shipped now');
  await post('web', 'shipped by me');
  const { needs, changes } = await call('overview.status', { repo: 'web' });
  expect([texts(needs), texts(changes)]).toEqual([['@web question'], ['shipped now']]);
  expect(texts((await call('team.needs', { repo: 'web' })).needs)).toEqual(['@web question', 'recent @web']);
});

test('status shows ten of each and needs twenty', async () => {
  const { post, call } = createTeam();
  for (let n = 0; n < 42; n++) await post('api', n % 2 ? '@web info' : 'shipped');
  const { needs, changes } = await call('overview.status', { repo: 'web' });
  expect(
    [needs, changes, (await call('team.needs', { repo: 'web' })).needs].map((list) => list.length),
  ).toEqual([10, 10, 20]);
});
