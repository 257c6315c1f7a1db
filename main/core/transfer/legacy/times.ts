const RFC_3339 = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.(\d{1,9}))?\s?(Z|[+-]\d\d:?\d\d)?$/i;

/**
 * A time of the Rust Legion's as one of our stamps, and after it the nanoseconds that a stamp drops. These sort
 * as strings. Null when it is no time. Without an offset it is UTC, as SQLite's own times are.
 */
export function exactTime(text: string): string | null {
  const [, day, time, fraction = '', offset = 'Z'] = RFC_3339.exec(text.trim()) ?? [];
  if (!day) return null;
  const digits = fraction.padEnd(9, '0');
  const date = new Date(`${day}T${time}.${digits.slice(0, 3)}${offset.toUpperCase()}`);
  return date.getTime() >= 0 && date.getUTCFullYear() < 10_000 ? date.toISOString() + digits.slice(3) : null;
}

export function stampOf(exact: string): string {
  return exact.slice(0, exact.indexOf('Z') + 1);
}
