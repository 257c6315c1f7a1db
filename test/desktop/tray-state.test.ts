import { expect, test } from 'vitest';
import { trayState } from '../../main/desktop/tray-state.ts';

const glance = (fields) => ({
  ok: true,
  value: {
    actor: 'operator',
    demo: false,
    empty: false,
    needs_you: 0,
    unread: 0,
    working: [],
    ...fields,
  },
  notices: [],
});

test.each([
  [{ unread: 9 }, false, 'Legion\nNothing needs you\nNobody is working'],
  [{ needs_you: 1, working: ['api'] }, true, 'Legion\n1 item needs you\nWorking: api'],
  [{ needs_you: 2, working: [...'abcde'] }, true, 'Legion\n2 items need you\nWorking: a, b, c and 2 more'],
  [
    { pause: { by: 'quit' } },
    false,
    'Legion\nNothing needs you\nNobody is working\nWakes are paused since you quit',
  ],
  [{ demo: true }, false, 'Legion (sample team)\nNothing needs you\nNobody is working'],
])('the tray says what needs the operator and who is working: %j', (fields, attention, tooltip) => {
  expect(trayState(glance(fields))).toMatchObject({ attention, tooltip });
});

test('each line leads to the view that it speaks of', () => {
  const { lines } = trayState(glance({ needs_you: 3 }));
  expect(lines.map(({ to }) => to)).toEqual(['#/needs-you', '#/team']);
});

test('a store that cannot be read asks for the operator, and never looks calm', () => {
  const state = trayState({ ok: false, error: { code: 'StoreCorrupt', message: 'Damaged.' }, notices: [] });
  expect(state).toMatchObject({
    attention: true,
    lines: [{ label: 'Damaged.', to: '#/settings?at=doctor' }],
  });
});
