import { expect, test } from 'vitest';
import { hostState } from '../../renderer/views/team/host-state.ts';

const ABSENT = { running: false, status: 'absent' };

test.each([
  ['Wakes are on', ABSENT, { isApp: true }],
  ['Wakes have not started', ABSENT, { isApp: true, age: 60_000 }],
  ['No daemon is waking agents', ABSENT, {}],
  ['Wakes are on', ABSENT, { isDemo: true }],
  ['Wakes have stalled', { status: 'stale' }, {}],
  ['Wakes are paused', { pause: { by: 'quit' }, halt: { code: 'paused' } }, {}],
  ['Wakes are held', { halt: { code: 'quota' } }, {}],
])('the strip says "%s" for %j, seen by %j', (title, status, viewer) => {
  const state = hostState(
    { running: true, status: 'alive', pause: null, halt: null, ...status },
    { isApp: false, isDemo: false, age: 0, ...viewer },
  );
  expect(state.title).toBe(title);
});
