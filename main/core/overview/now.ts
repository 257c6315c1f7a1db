import type { Core } from '../operation/context.ts';
import { MINUTE, stamp } from '../platform/clock.ts';

export interface Now {
  date: string;
  weekday: string;
  time: string;
  timezone: string;
  sunphase: string;
}

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];
/** The hour at which each phase begins. */
const SUNPHASES = [
  [0, 'late-night'],
  [5, 'pre-dawn'],
  [7, 'morning'],
  [11, 'midday'],
  [14, 'afternoon'],
  [18, 'evening'],
  [21, 'night'],
] as const;

/** The local time. The zone is given as an offset, because loading Intl would add a third to SessionStart. */
export function now({ clock }: Pick<Core, 'clock'>): Now {
  const instant = clock();
  const offset = -instant.getTimezoneOffset();
  const local = stamp(instant, offset * MINUTE);
  const offsetTime = stamp(new Date(Math.abs(offset) * MINUTE)).slice(11, 16);
  return {
    date: local.slice(0, 10),
    weekday: WEEKDAYS[instant.getDay()] ?? '',
    time: local.slice(11, 16),
    timezone: offset === 0 ? 'UTC' : `UTC${offset > 0 ? '+' : '-'}${offsetTime}`,
    sunphase: SUNPHASES.findLast(([hour]) => hour <= instant.getHours())?.[1] ?? '',
  };
}

export function renderNow({ weekday, date, time, timezone, sunphase }: Now): string {
  return `[Legion] Now: ${weekday} ${date}, ${time} ${timezone} (${sunphase})`;
}
