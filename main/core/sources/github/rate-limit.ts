// GitHub's limits belong to the user, so one process that meets them pauses all the others.
import type { Core } from '../../operation/context.ts';
import { HOUR, MINUTE, stamp } from '../../platform/clock.ts';

export interface Answer {
  status: number;
  headers: Readonly<Record<string, string | number | undefined>>;
  message: string;
}

const LONGEST_GUESS_MS = 16 * MINUTE;

/** Whether GitHub turned the request away because of a limit, and so did not act on it. */
export function isLimited({ status, headers, message }: Answer): boolean {
  if (status !== 403) return status === 429;
  return 'retry-after' in headers || headers['x-ratelimit-remaining'] === '0' || /rate limit/i.test(message);
}

/** How long GitHub wants no request after this answer, or 0. `previousMs` is a wait that has just not helped. */
function waitAfter(answer: Answer, now: Date, previousMs: number): number {
  const { headers } = answer;
  // The reset is by GitHub's clock, which ours may not agree with.
  const theirNow = Date.parse(String(headers.date)) || now.getTime();
  const stated = [
    isLimited(answer) ? Number(headers['retry-after']) * 1000 : Number.NaN,
    headers['x-ratelimit-remaining'] === '0'
      ? Number(headers['x-ratelimit-reset']) * 1000 - theirNow
      : Number.NaN,
  ].filter(Number.isFinite);
  if (stated.length > 0) return Math.min(Math.max(...stated, 1000), HOUR);
  return isLimited(answer) ? Math.min(Math.max(MINUTE, 2 * previousMs), LONGEST_GUESS_MS) : 0;
}

function lastPause({ store }: Core, account: string) {
  const sql = 'SELECT until, wait_ms FROM source_pauses WHERE account = @account';
  return store.get<{ until: string; wait_ms: number }>(sql, { account });
}

/** When requests may go on, or null if they may now. */
export function pausedUntil(core: Core, account: string): Date | null {
  const pause = lastPause(core, account);
  if (!pause) return null;
  const left = Date.parse(pause.until) - core.clock().getTime();
  // More is left than there ever was when the clock has been set back.
  return left > 0 && left <= pause.wait_ms ? new Date(pause.until) : null;
}

export function noteLimits(core: Core, account: string, answer: Answer): void {
  if (waitAfter(answer, core.clock(), 0) === 0) return;
  core.store.write((tx) => {
    const [now, last, running] = [core.clock(), lastPause(core, account), pausedUntil(core, account)];
    const hasJustEnded = last && !running && last.until > stamp(now, -5 * MINUTE);
    const wait_ms = Math.ceil(waitAfter(answer, now, hasJustEnded ? last.wait_ms : 0));
    const until = stamp(now, wait_ms);
    if (running && stamp(running) >= until) return;
    tx.run('INSERT OR REPLACE INTO source_pauses VALUES (@account, @until, @wait_ms)', {
      account,
      until,
      wait_ms,
    });
  });
}
