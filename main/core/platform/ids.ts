import { v7 } from 'uuid';

/** A lower-case UUIDv7, from a time and 16 random bytes. */
export function newId(now: Date, random: Uint8Array): string {
  return v7({ msecs: now.getTime(), random });
}
