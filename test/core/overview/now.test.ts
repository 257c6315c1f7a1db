import { afterEach, expect, test, vi } from 'vitest';
import { now, renderNow } from '../../../main/core/overview/now.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['UTC', 'Sun 2026-05-10, 22:05 UTC (night)'],
  ['Asia/Kolkata', 'Mon 2026-05-11, 03:35 UTC+05:30 (late-night)'],
  ['America/Los_Angeles', 'Sun 2026-05-10, 15:05 UTC-07:00 (afternoon)'],
])('in %s it is %s', (zone, line) => {
  vi.stubEnv('TZ', zone);
  expect(renderNow(now({ clock: () => new Date('2026-05-10T22:05:00Z') }))).toBe(`[Legion] Now: ${line}`);
});

test('each part of the day begins at its hour', () => {
  const phases = Array.from(
    { length: 24 },
    (_, hour) => now({ clock: () => new Date(2026, 4, 10, hour) }).sunphase,
  );
  expect(
    ['late-night', 'pre-dawn', 'morning', 'midday', 'afternoon', 'evening', 'night'].map((phase) =>
      phases.indexOf(phase),
    ),
  ).toEqual([0, 5, 7, 11, 14, 18, 21]);
});
