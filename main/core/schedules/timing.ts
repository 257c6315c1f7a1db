import { LegionError } from '../platform/errors.ts';
import { cut } from '../platform/text.ts';

// When a schedule runs, from the words that people type and the store keeps. Times of day are minutes after midnight.

type Cron = { kind: 'daily'; at: number } | { kind: 'interval'; minutes: number };

/** It runs across midnight when `end` is before `start`. The end is not part of it. */
export interface ActiveWindow {
  start: number;
  end: number;
}

export interface Timing {
  cron: Cron;
  window: ActiveWindow | null;
  zone: string;
}

export interface TimingText {
  cron: string;
  tz: string;
  active_start: string | null;
  active_end: string | null;
}

export const UTC = 'UTC';
const MAX_INTERVAL = 366 * 24 * 60;
const FORMS = 'Use HH:MM for once a day, or */Nm for every N minutes, as in "09:00" or "*/30m".';

export function parseTiming(text: TimingText): Timing {
  const timing = { cron: parseCron(text.cron), window: parseWindow(text), zone: parseZone(text.tz) };
  const { cron, window } = timing;
  if (cron.kind === 'daily' && window && !covers(window, cron.at)) {
    throw new LegionError(
      'InvalidInput',
      `${clockText(cron.at)} is outside the active window ${clockText(window.start)}-${clockText(window.end)}, which leaves out its end, so the schedule would never fire. Move the time or the window.`,
    );
  }
  return timing;
}

/** The one spelling that is stored. */
export function timingText({ cron, window, zone }: Timing): TimingText {
  return {
    cron: cron.kind === 'daily' ? clockText(cron.at) : `*/${cron.minutes}m`,
    tz: zone,
    active_start: window && clockText(window.start),
    active_end: window && clockText(window.end),
  };
}

export function covers({ start, end }: ActiveWindow, minute: number): boolean {
  return start < end ? minute >= start && minute < end : minute >= start || minute < end;
}

function parseCron(given: string): Cron {
  const refuse = (cause: string) =>
    new LegionError('InvalidInput', `The cron "${cut(given, 60)}" ${cause}. ${FORMS}`);
  const at = minuteOf(given);
  if (at !== null) return { kind: 'daily', at };
  const [, digits] = /^\*\s*\/\s*(\d+)\s*m(?:ins?|inutes?)?$/i.exec(given.trim()) ?? [];
  if (!digits) {
    const isCrontab = /^([\w*/,?-]+\s+){4,5}[\w*/,?-]+$/.test(given.trim());
    throw refuse(isCrontab ? 'is a crontab line, which Legion does not read' : 'is not valid');
  }
  const minutes = Number(digits);
  if (minutes < 1 || minutes > MAX_INTERVAL)
    throw refuse(`needs from 1 to ${MAX_INTERVAL.toLocaleString('en')} minutes`);
  return { kind: 'interval', minutes };
}

function parseWindow({ active_start, active_end }: TimingText): ActiveWindow | null {
  if (active_start === null && active_end === null) return null;
  if (active_start === null || active_end === null)
    throw new LegionError(
      'InvalidInput',
      'An active window needs both ends: --active-start and --active-end.',
    );
  const start = parseTime('--active-start', active_start);
  const end = active_end.trim() === '24:00' ? 0 : parseTime('--active-end', active_end);
  if (start === end) {
    throw new LegionError(
      'InvalidInput',
      `The active window starts and ends at ${clockText(start)}. Move one end, or use no window to run all day.`,
    );
  }
  return { start, end };
}

function parseTime(flag: string, given: string): number {
  const minute = minuteOf(given);
  if (minute !== null) return minute;
  throw new LegionError(
    'InvalidInput',
    `${flag} "${cut(given, 60)}" is not a time of day. Use HH:MM, from 00:00 to 23:59.`,
  );
}

function parseZone(given: string): string {
  const name = given.trim();
  // Loading the zone data takes longer than a whole command otherwise does.
  if (name.toUpperCase() === UTC) return UTC;
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    // It answers with the old names of some zones, such as Asia/Calcutta, so take only its letter case.
    return known.toLowerCase() === name.toLowerCase() ? known : name;
  } catch {
    throw new LegionError(
      'InvalidInput',
      `"${cut(name, 60)}" is not a time zone. Use an IANA name such as Europe/Berlin, or UTC.`,
    );
  }
}

function minuteOf(text: string): number | null {
  const [, hours, minutes] = /^([01]?\d|2[0-3])\s*:\s*([0-5]\d)$/.exec(text.trim()) ?? [];
  return hours ? Number(hours) * 60 + Number(minutes) : null;
}

function clockText(minute: number): string {
  return [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, '0')).join(':');
}
