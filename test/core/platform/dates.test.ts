import { afterEach, expect, test, vi } from 'vitest';
import { age, DAY, HOUR, MINUTE, stamp } from '../../../main/core/platform/clock.ts';
import { dateRange } from '../../../main/core/platform/dates.ts';

const NOW = new Date('2026-03-10T15:00:00Z');
const midnight = (day) => day && `${day}T00:00:00.000Z`;
afterEach(() => vi.unstubAllEnvs());

test.each([
  [{}, null, null],
  [{ since: 'today' }, '2026-03-10', null],
  [{ since: '0d' }, '2026-03-10', null],
  [{ since: '7d' }, '2026-03-03', null],
  [{ since: '2W' }, '2026-02-24', null],
  [{ until: 'Yesterday' }, null, '2026-03-10'],
  [{ on: '2024-02-29' }, '2024-02-29', '2024-03-01'],
  [{ since: '2026/1/5', until: '2026-01-05' }, '2026-01-05', '2026-01-06'],
])('%o covers whole days from %s up to %s', (flags, from, before) => {
  expect(dateRange(flags, NOW)).toEqual({ from: midnight(from), before: midnight(before) });
});

test('a day is a local day, even one that loses an hour', () => {
  vi.stubEnv('TZ', 'America/New_York');
  expect(dateRange({ on: '2d' }, NOW)).toEqual({
    from: '2026-03-08T05:00:00.000Z',
    before: '2026-03-09T04:00:00.000Z',
  });
});

test.each([
  [{ since: 'soon' }, /--since "soon" is not a date. Use YYYY-MM-DD/],
  [{ on: '2026-02-30' }, /--on "2026-02-30" is not a date/],
  [{ until: '-3d' }, /--until "-3d" is not a date/],
  [{ since: '99999999999d' }, /is not a date/],
  [{ on: '01/02/2026' }, /day-first or month-first/],
  [{ on: 'today', since: '3d' }, /--on cannot be combined/],
  [{ since: 'today', until: '3d' }, /later than --until/],
])('%o is refused with its cause', (flags, message) => {
  expect(() => dateRange(flags, NOW)).toThrow(message);
});

test.each([
  [-HOUR, 'just now'],
  [MINUTE - 1, 'just now'],
  [MINUTE, '1m ago'],
  [HOUR, '1h ago'],
  [DAY - 1, '23h ago'],
  [3 * DAY, '3d ago'],
])('%i ms back is "%s"', (elapsed, expected) => {
  expect(age(stamp(NOW, -elapsed), NOW)).toBe(expected);
});
