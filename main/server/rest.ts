import { setTimeout as sleep } from 'node:timers/promises';

/** Waits between a loop's rounds. An abort only ends the wait early: the loop's own test sees it. */
export function rest(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}
