export type Clock = () => Date;

export const systemClock: Clock = () => new Date();

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The stored form of a time, `offsetMs` from `date`. Such stamps sort correctly as strings. */
export function stamp(date: Date, offsetMs = 0): string {
  return new Date(date.getTime() + offsetMs).toISOString();
}

export function utcDate(timestamp: string): string {
  return timestamp.slice(0, 10);
}

export function age(timestamp: string, now: Date): string {
  const elapsed = now.getTime() - Date.parse(timestamp);
  if (elapsed < MINUTE) return 'just now';
  if (elapsed < HOUR) return `${Math.floor(elapsed / MINUTE)}m ago`;
  if (elapsed < DAY) return `${Math.floor(elapsed / HOUR)}h ago`;
  return `${Math.floor(elapsed / DAY)}d ago`;
}

/** A length of time in its largest unit: `40s`, `5m`, `2h`. */
export function span(ms: number): string {
  if (ms < 2 * MINUTE) return `${Math.max(0, Math.round(ms / 1000))}s`;
  if (ms < 2 * HOUR) return `${Math.round(ms / MINUTE)}m`;
  return ms < 2 * DAY ? `${Math.round(ms / HOUR)}h` : `${Math.round(ms / DAY)}d`;
}
