import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../main/core/platform/clock.ts';
import { firstRun, settleRun, settleSharedRun } from '../../../main/core/schedules/next-run.ts';
import { parseTiming } from '../../../main/core/schedules/timing.ts';
import { forAll } from '../../support/property.ts';

const timingOf = (cron, tz = 'UTC', active_start = null, active_end = null) =>
  parseTiming({ cron, tz, active_start, active_end });
const at = (text) => Date.parse(`${text}Z`);
const shown = (instant) => new Date(instant).toISOString().slice(5, 16);

/** The runs of a schedule that is created at `from`, and always looked at on time. */
function runsOf(timing, from, count) {
  const runs = [firstRun(timing, from)];
  while (runs.length < count) {
    const { fires, next } = settleRun(timing, runs.at(-1), runs.at(-1) + 900);
    expect(fires).toBe(true);
    runs.push(next);
  }
  return runs;
}

test.each([
  ['a daily time that is now is tomorrow', ['09:00'], '2027-01-01T09:00', '01-02T09:00 01-03T09:00'],
  ['an interval does not drift', ['*/45m'], '2027-01-01T23:00', '01-01T23:45 01-02T00:30 01-02T01:15'],
  [
    'a window runs across midnight and leaves out its end',
    ['*/240m', 'UTC', '23:00', '07:00'],
    '2027-01-01T22:00',
    '01-01T23:00 01-02T03:00 01-02T23:00',
  ],
  [
    'a time that the clocks skip comes an hour late',
    ['02:30', 'Europe/Berlin', '02:00', '03:00'],
    '2027-03-27T00:00',
    '03-27T01:30 03-28T01:30 03-29T00:30',
  ],
  [
    'a time that the clocks repeat fires the first time',
    ['01:30', 'America/New_York'],
    '2027-11-06T00:00',
    '11-06T05:30 11-07T05:30 11-08T06:30',
  ],
])('%s', (_name, timing, from, expected) => {
  const runs = expected.split(' ');
  expect(runsOf(timingOf(...timing), at(from), runs.length).map(shown)).toEqual(runs);
});

test.each([
  ['2027-01-05T02:10', true, '01-05T02:40'],
  ['2027-01-05T07:00', false, '01-05T23:00'],
])('runs missed until %s fire once only if that is inside the window', (now, fires, next) => {
  const settled = settleRun(timingOf('*/30m', 'UTC', '23:00', '07:00'), at('2027-01-01T23:00'), at(now));
  expect({ ...settled, next: shown(settled.next) }).toEqual({ fires, next });
});

// Each zone with a day on which its clocks change: by half an hour, at midnight, and by two hours among them.
const change = fc.constantFrom(
  ['UTC', '2027-06-01'],
  ['Asia/Kathmandu', '2027-12-31'],
  ['Europe/Berlin', '2027-03-28'],
  ['Europe/Berlin', '2027-10-31'],
  ['America/New_York', '2027-11-07'],
  ['America/Santiago', '2027-04-04'],
  ['America/Havana', '2027-03-14'],
  ['Australia/Lord_Howe', '2027-10-03'],
  ['Antarctica/Troll', '2027-10-31'],
);
const minuteOfDay = fc.oneof(fc.nat(239), fc.nat(1439));
const lead = fc.nat(3 * DAY);

/** What the zone's clocks show, from the runtime and not from the code under test. */
const wallOf = (timeZone, instant) =>
  Date.parse(`${new Date(instant).toLocaleString('sv', { timeZone }).replace(' ', 'T')}Z`);

test('a daily time fires on each local day exactly once, when the clocks first reach it', async () => {
  await forAll(change, minuteOfDay, lead, ([zone, day], minute, before) => {
    const from = Date.parse(day) - before;
    const runs = runsOf({ cron: { kind: 'daily', at: minute }, window: null, zone }, from, 5);
    expect(runs[0]).toBeGreaterThan(from);
    expect(runs[0] - from).toBeLessThanOrEqual(DAY + 2 * HOUR);
    const firstDay = Math.floor((wallOf(zone, runs[0]) - minute * MINUTE) / DAY);
    runs.forEach((run, index) => {
      const wanted = (firstDay + index) * DAY + minute * MINUTE;
      const late = wallOf(zone, run) - wanted;
      const gap = wallOf(zone, run) - wallOf(zone, run - 3 * HOUR) - 3 * HOUR;
      expect([0, Math.max(gap, 0)]).toContain(late);
      expect(wallOf(zone, run - 2 * HOUR - MINUTE)).toBeLessThan(wanted);
      expect(wallOf(zone, run - HOUR)).not.toBe(wanted);
    });
  });
});

test('an interval keeps its distance, and leaves it only for the next opening of its window', async () => {
  const window = fc
    .record({ start: minuteOfDay, end: minuteOfDay })
    .filter(({ start, end }) => start !== end);
  await forAll(
    change,
    fc.integer({ min: 1, max: 900 }),
    window,
    lead,
    ([zone, day], minutes, window, before) => {
      const length = (window.end - window.start + 1440) % 1440;
      const sinceOpening = (instant) => (Math.floor(wallOf(zone, instant) / MINUTE) - window.start) % 1440;
      const runs = runsOf({ cron: { kind: 'interval', minutes }, window, zone }, Date.parse(day) - before, 8);
      for (const [index, run] of runs.slice(1).entries()) {
        const plain = runs[index] + minutes * MINUTE;
        if (sinceOpening(plain) < length) {
          expect(run).toBe(plain);
          continue;
        }
        expect(run).toBeGreaterThan(plain);
        expect(run - plain).toBeLessThanOrEqual(DAY + 2 * HOUR);
        const gap = (wallOf(zone, run) - wallOf(zone, run - 3 * HOUR) - 3 * HOUR) / MINUTE;
        expect([0, Math.max(gap, 0)]).toContain(sinceOpening(run));
      }
    },
  );
});

test('however late a run is looked at, the next is still to come', async () => {
  const cron = fc.oneof(
    minuteOfDay.map((minute) => ({ kind: 'daily', at: minute })),
    fc.integer({ min: 1, max: 3000 }).map((minutes) => ({ kind: 'interval', minutes })),
  );
  await forAll(change, cron, lead, fc.oneof(fc.nat(MINUTE), lead), ([zone, day], cron, before, late) => {
    const timing = { cron, window: null, zone };
    const due = firstRun(timing, Date.parse(day) - before);
    const { fires, next } = settleRun(timing, due, due + late);
    expect(fires).toBe(true);
    expect(next).toBeGreaterThan(due + late);
  });
});

test.each([
  ['on time', ['*/45m'], '01-01T12:00', true, '01-01T12:00 01-01T12:45'],
  ['late, it keeps its beat', ['*/45m'], '01-01T12:20', true, '01-01T12:00 01-01T12:45'],
  ['after many, it is the last', ['*/45m'], '01-01T15:10', true, '01-01T15:00 01-01T15:45'],
  ['after days', ['12:00'], '01-04T08:00', true, '01-03T12:00 01-04T12:00'],
  ['outside its window', ['*/45m', 'UTC', '12:00', '14:00'], '01-02T20:00', false, '01-02T13:30 01-03T12:00'],
])('a shared run that was due at noon: %s', (_name, timing, now, fires, times) => {
  const settled = settleSharedRun(timingOf(...timing), at('2027-01-01T12:00'), at(`2027-${now}`));
  expect([settled.fires, `${shown(settled.run)} ${shown(settled.next)}`]).toEqual([fires, times]);
});
