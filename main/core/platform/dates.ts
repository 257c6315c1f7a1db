import { addDays } from 'date-fns/addDays';
import { formatISO } from 'date-fns/formatISO';
import { isExists } from 'date-fns/isExists';
import { startOfDay } from 'date-fns/startOfDay';
import { LegionError } from './errors.ts';
import { cut } from './text.ts';

export interface DateFlags {
  since?: string | undefined;
  until?: string | undefined;
  on?: string | undefined;
}

/** Stored timestamps: `from` is inclusive, `before` exclusive, and null is open. */
export interface DateRange {
  from: string | null;
  before: string | null;
}

export const ALL_TIME: DateRange = { from: null, before: null };

/** The SQL test for a range, to be bound with `@from` and `@before`. */
export function inRange(column: string): string {
  return `${column} >= coalesce(@from, '') AND ${column} < coalesce(@before, 'Z')`;
}

export function isBounded(range: DateRange): boolean {
  return range.from !== null || range.before !== null;
}

/** Days are local calendar days, and both ends include their whole day. */
export function dateRange({ since, until, on }: DateFlags, now: Date): DateRange {
  if (on !== undefined && (since !== undefined || until !== undefined)) {
    throw new LegionError('Usage', '--on cannot be combined with --since or --until.');
  }
  const day = (flag: string, value: string | undefined) =>
    value === undefined ? null : parseDay(flag, value, now);
  const only = day('--on', on);
  const first = only ?? day('--since', since);
  const last = only ?? day('--until', until);
  if (first && last && first > last) {
    throw new LegionError('Usage', `--since ${since} is later than --until ${until}. Swap them.`);
  }
  return { from: first?.toISOString() ?? null, before: last ? daysOn(last, 1).toISOString() : null };
}

/** The local midnight that starts a day still to come. `<N>d` and `<N>w` count forward. */
export function futureDay(flag: string, value: string, now: Date): Date {
  const day = parseDay(flag, value, now, FORWARD);
  if (day > now) return day;
  throw new LegionError(
    'InvalidInput',
    `${flag} "${value}" is not in the future: a day counts from its midnight. The earliest is tomorrow.`,
  );
}

/** The local calendar day of a stored time, as YYYY-MM-DD. */
export function localDay(timestamp: string | number): string {
  return formatISO(timestamp, { representation: 'date' });
}

/** As YYYY-MM-DD HH:MM. */
export function localMinute(timestamp: string): string {
  return formatISO(timestamp).slice(0, 16).replace('T', ' ');
}

/** A day whose midnight the clocks skip starts at one o'clock, and the days around it do not. */
const daysOn = (day: Date, count: number) => startOfDay(addDays(day, count));

const BACK = { sign: -1, words: 'today or yesterday' };
const FORWARD = { sign: 1, words: 'or tomorrow' };

/** The local midnight that starts the day that a flag names. */
export function parseDay(flag: string, value: string, now: Date, { sign, words } = BACK): Date {
  const text = value.trim().toLowerCase();
  const today = startOfDay(now);
  if (text === 'today') return today;
  if (text === 'yesterday') return daysOn(today, -1);
  if (text === 'tomorrow' && sign > 0) return daysOn(today, 1);

  const [, count, unit] = /^(\d{1,4}) ?([dw])$/.exec(text) ?? [];
  if (count) return daysOn(today, sign * Number(count) * (unit === 'w' ? 7 : 1));

  const parts = /^([12]\d{3})[-/.](\d{1,2})[-/.](\d{1,2})$/.exec(text);
  if (parts) {
    const date = [Number(parts[1]), Number(parts[2]) - 1, Number(parts[3])] as const;
    if (isExists(...date)) return new Date(...date);
  }
  const cause = /^\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}$/.test(text)
    ? 'could be day-first or month-first'
    : 'is not a date';
  throw new LegionError(
    'Usage',
    `${flag} "${cut(value, 60)}" ${cause}. Use YYYY-MM-DD, <N>d, <N>w, ${words}.`,
  );
}
