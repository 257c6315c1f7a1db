import { v7 } from 'uuid';

/** A lower-case UUIDv7. */
export function newId(now: Date): string {
  return v7({ msecs: now.getTime() });
}
