import { tzOffset } from '@date-fns/tz/tzOffset';
import { DAY, MINUTE } from '../platform/clock.ts';
import { covers, type Timing, UTC } from './timing.ts';

// Instants are epoch milliseconds. A wall time is what the zone's clocks show, read as if it were UTC.

/** A run that is looked at later than this was missed. */
const ON_TIME_MS = 30_000;

/** The first run of a schedule that starts now. Outside its window, an interval starts when that opens. */
export function firstRun(timing: Timing, now: number): number {
  const { cron, window, zone } = timing;
  if (cron.kind === 'interval' && window && !isActive(timing, now)) return nextAt(window.start, zone, now);
  return runAfter(timing, now);
}

/** What becomes of the run that was due at `due`. However many were missed since, at most one fires. */
export function settleRun(timing: Timing, due: number, now: number): { fires: boolean; next: number } {
  // On time, it needs no look at the window, which a change of the clocks may have pushed it out of.
  if (now - due < ON_TIME_MS) return { fires: true, next: runAfter(timing, due) };
  return { fires: isActive(timing, now), next: firstRun(timing, now) };
}

/**
 * As `settleRun`, for a cluster. A late run does not start the count anew, so that every machine, whatever
 * its clock and however long it was away, arrives at the same series of runs. `run` is the last that is due.
 */
export function settleSharedRun(
  timing: Timing,
  due: number,
  now: number,
): { fires: boolean; run: number; next: number } {
  let [run, next] = [due, runAfter(timing, due)];
  while (next <= now) [run, next] = [next, runAfter(timing, next)];
  return { fires: now - run < ON_TIME_MS || isActive(timing, now), run, next };
}

function runAfter(timing: Timing, last: number): number {
  const { cron, window, zone } = timing;
  if (cron.kind === 'daily') return nextAt(cron.at, zone, last);
  const next = last + cron.minutes * MINUTE;
  return !window || isActive(timing, next) ? next : nextAt(window.start, zone, next);
}

function isActive({ window, zone }: Timing, instant: number): boolean {
  return !window || covers(window, Math.floor(((instant + offsetAt(zone, instant)) % DAY) / MINUTE));
}

/** The first time after `instant` that a day reaches `minute`. Each day has exactly one such time. */
function nextAt(minute: number, zone: string, instant: number): number {
  const today = Math.floor((instant + offsetAt(zone, instant)) / DAY) * DAY;
  // From yesterday, whose time may have been skipped and so pushed past midnight.
  for (let day = today - DAY; ; day += DAY) {
    const candidate = instantOf(day + minute * MINUTE, zone);
    if (candidate > instant) return candidate;
  }
}

/** A wall time that happens twice is the first. One that is skipped comes late by the length of the gap. */
function instantOf(wall: number, zone: string): number {
  const [before, after] = [wall - offsetAt(zone, wall - DAY), wall - offsetAt(zone, wall + DAY)];
  return [before, after].find((instant) => instant + offsetAt(zone, instant) === wall) ?? before;
}

function offsetAt(zone: string, instant: number): number {
  return zone === UTC ? 0 : tzOffset(zone, new Date(instant)) * MINUTE;
}
