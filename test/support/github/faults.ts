// The ways in which GitHub goes wrong, and its rate limits.
import { Refusal, world } from './world.ts';

const HOURLY = 5000;

let faults = [];
let quota = { remaining: HOURLY, reset: 0 };

const seconds = () => Math.floor((Date.now() + world.skewMs) / 1000);

/** Uses up the first fault that applies to an operation. */
export function takeFault(operation) {
  const fault = faults.find(({ on = operation, times }) => on === operation && times > 0);
  if (!fault || fault.skip-- > 0) return null;
  fault.times--;
  return fault;
}

export function checkQuota() {
  if (seconds() >= quota.reset) quota = { remaining: HOURLY, reset: seconds() + 3600 };
  if (quota.remaining === 0) throw new Refusal(403, 'API rate limit exceeded for user ID 1.');
}

/** Counts a reply against the hourly limit, which a 304 is not, and gives the headers that say what is left. */
export function spendQuota(status) {
  if (status !== 304 && quota.remaining > 0) quota.remaining--;
  return {
    'x-ratelimit-limit': HOURLY,
    'x-ratelimit-remaining': quota.remaining,
    'x-ratelimit-reset': quota.reset,
  };
}

const add = (kind, options) => void faults.push({ kind, times: Infinity, skip: 0, ...options });

/**
 * Each switch stays on until `recover`. `on` confines it to one operation, such as 'issues/create', `times` to
 * that many requests, and `skip` lets that many through first.
 */
export const controls = {
  fail: (_repo, { status = 503, message = 'Service Unavailable', ...options } = {}) =>
    add('refuse', { refusal: new Refusal(status, message), ...options }),
  /** Never answers. With `midway`, it stops in the middle of the body. */
  hang: (_repo, options) => add('hang', options),
  /** Does what was asked, and drops the connection. */
  loseReply: (_repo, options) => add('lose', options),
  /** Works out the reply at once, and sends it on `recover`. */
  holdReply: (_repo, options) => add('hold', options),
  /** Answers 200 with a page that is not GitHub's, as a proxy's login page does. */
  intercept: (_repo, options) => add('intercept', options),
  /** GitHub may leave out `retryAfter`, and gives 403 or 429. */
  secondaryLimit(_repo, { status = 403, retryAfter, ...options } = {}) {
    const headers = retryAfter === undefined ? {} : { 'retry-after': retryAfter };
    const refusal = new Refusal(status, 'You have exceeded a secondary rate limit.', { headers });
    add('refuse', { refusal, ...options });
  },
  primaryLimit(_repo, { remaining = 0, resetInSeconds = 3600 } = {}) {
    quota = { remaining, reset: seconds() + resetInSeconds };
  },
  recover() {
    for (const { held = [] } of faults) for (const send of held) send();
    faults = [];
    quota.reset = 0;
  },
};
