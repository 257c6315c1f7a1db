import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { findSession, isLive, marksOf } from '../../../main/core/agents/sessions.ts';
import { DAY, HOUR, stamp } from '../../../main/core/platform/clock.ts';
import { createTeam } from '../../support/team.ts';

test.each([
  ['whose process runs is live', { pid: process.pid }, DAY, true],
  ['that has ended is not', { pid: process.pid, state: 'ended' }, 0, false],
  ['whose process is gone is not', { pid: spawnSync('true').pid }, 0, false],
  ['silent for over a week is not, whoever has its pid', { pid: process.pid }, 8 * DAY, false],
  ['with no pid is live for an hour', { pid: null }, HOUR - 1, true],
  ['with no pid is not after that', { pid: null }, HOUR, false],
])('a session %s', (_what, session, silence, live) => {
  const now = new Date();
  expect(isLive({ state: 'idle', last_seen_at: stamp(now, -silence), ...session }, now)).toBe(live);
});

test('a resumed session keeps its start and its marks, which are cleared by prefix', () => {
  const { core, session, advance } = createTeam();
  session('s1', 'api');
  const first = findSession(core, 's1');
  const marks = marksOf(core, first);
  expect([marks.add('work'), marks.add('work', 2), marks.add('context:a')]).toEqual([1, 3, 1]);
  advance(HOUR);
  session('s1', 'api');
  marks.clear('context:');
  expect([marks.get('work'), marks.get('context:a')]).toEqual([3, 0]);
  expect(findSession(core, 's1').started_at).toBe(first.started_at);
});
