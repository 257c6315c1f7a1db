import { expect, test } from 'vitest';
import { parseTiming, timingText } from '../../../main/core/schedules/timing.ts';

const read = (text) =>
  timingText(parseTiming({ cron: '*/5m', tz: 'UTC', active_start: null, active_end: null, ...text }));

test.each([
  [{ cron: ' 9:00 ' }, { cron: '09:00' }],
  [{ cron: '* / 030 M' }, { cron: '*/30m' }],
  [{ cron: '*/5min' }, { cron: '*/5m' }],
  [{ tz: 'utc' }, { tz: 'UTC' }],
  [{ tz: 'europe/berlin' }, { tz: 'Europe/Berlin' }],
  [{ tz: 'Asia/Kolkata' }, { tz: 'Asia/Kolkata' }],
  [
    { active_start: '8:00', active_end: '24:00' },
    { active_start: '08:00', active_end: '00:00' },
  ],
  [{ cron: '02:00', active_start: '23:00', active_end: '07:00' }, { cron: '02:00' }],
])('%j is stored as %j', (given, stored) => {
  expect(read(given)).toMatchObject(stored);
});

test.each([
  [{ cron: '0 9 * * 1-5' }, /crontab line.*HH:MM.*\*\/Nm/],
  [{ cron: '24:00' }, /not valid.*HH:MM/],
  [{ cron: '09:60' }, /not valid/],
  [{ cron: '*/0m' }, /from 1 to 527,040 minutes/],
  [{ cron: `*/${'9'.repeat(400)}m` }, /from 1 to/],
  [{ tz: 'Mars/Olympus' }, /not a time zone.*IANA/],
  [{ active_start: '08:00' }, /needs both ends/],
  [{ active_start: 'noon', active_end: '18:00' }, /--active-start "noon" is not a time/],
  [{ active_start: '08:00', active_end: '8:00' }, /starts and ends at 08:00/],
  [{ cron: '18:00', active_start: '08:00', active_end: '18:00' }, /would never fire/],
  [{ cron: '12:00', active_start: '23:00', active_end: '07:00' }, /outside the active window/],
])('%j is refused', (given, why) => {
  expect(() => read(given)).toThrow(why);
});
