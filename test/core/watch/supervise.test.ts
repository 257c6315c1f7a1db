import { expect, test } from 'vitest';
import { stamp } from '../../../main/core/platform/clock.ts';
import { dialogOn, meaningOfExit, reasonToEnd } from '../../../main/core/watch/supervise.ts';

const now = new Date('2026-03-10T12:00:00Z');
const attempt = (fields) => ({
  mode: 'pty',
  turn: 'open',
  stop: null,
  dialog: null,
  deadline_at: stamp(now, 1),
  ...fields,
});
const overdue = { deadline_at: stamp(now) };

test.each([
  ['at work', {}, {}, undefined],
  ['done and quiet', { turn: 'over' }, {}, 'finished'],
  ['done, but its screen is still busy', { turn: 'over' }, { output: 100 }, undefined],
  ['done, and busy for a minute', { turn: 'over' }, { output: 100, turnChange: 60_000 }, 'finished'],
  ['done, but the operator is typing', { turn: 'over' }, { keystroke: 30_000 }, undefined],
  ['done in print mode, and about to exit', { turn: 'over', mode: 'print' }, {}, undefined],
  ['waiting for a background task', { turn: 'background' }, {}, undefined],
  ['and at its deadline', { turn: 'background', ...overdue }, {}, 'finished'],
  ['at work at its deadline', overdue, { keystroke: 0 }, 'deadline'],
  ['slow to take its prompt', { turn: 'none' }, { startOrDialog: 59_000 }, undefined],
  ['too slow', { turn: 'none' }, { startOrDialog: 61_000 }, 'errored'],
  ['at a dialog for as long', { turn: 'none', dialog: 'Trust?' }, { startOrDialog: 61_000 }, undefined],
  ['stopped while the operator types', { stop: 'stopped' }, { keystroke: 0 }, 'stopped'],
  ['at its usage limit', { stop: 'limited' }, {}, 'limited'],
])('an agent that is %s', (_name, fields, times, cause) => {
  const since = { output: 2000, keystroke: Infinity, turnChange: 2000, startOrDialog: 2000, ...times };
  expect(reasonToEnd({ attempt: attempt(fields), now, lines: [], since, confirmBudgetSecs: 60 })?.cause).toBe(
    cause,
  );
});

test.each([
  [{}, '0', [], 'finished'],
  [{ turn: 'over' }, '1', [], 'finished'],
  [{}, 'SIGKILL', [], 'errored'],
  [{ turn: 'none', dialog: 'Trust this folder?' }, '0', [], 'errored'],
  [{}, '1', ['gh: API rate limit exceeded'], 'errored'],
  [{}, '1', ["You've hit your session limit · resets 3pm"], 'limited'],
  [{}, '1', ['@api question -- what is our rate limit?', 'Reading', 'Out of memory'], 'errored'],
])('%j exiting with %s after %j is %s', (fields, status, lines, cause) => {
  expect(meaningOfExit(attempt(fields), status, lines).cause).toBe(cause);
});

test.each([
  [['Trust this folder?', '❯ No, exit', 'enter to confirm · esc to cancel'], 'Trust this folder?'],
  [
    ['│ Do you want to make this edit? │', '│ ❯ 1. Yes │', '│ 2. No │', '╰──╯'],
    'Do you want to make this edit?',
  ],
  [['Which?', '❯ 1. a', '↑/↓ to navigate · enter to select · esc to cancel'], 'Which?'],
  [['● Do you want to proceed? Press esc to cancel, it said.', '───', '❯', '───', 'manual mode on'], null],
  [['✻ Working (esc to interrupt)'], null],
])('the screen %j asks %s', (lines, question) => {
  expect(dialogOn(lines)).toBe(question);
});
