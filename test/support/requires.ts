import { beforeEach } from 'vitest';

/**
 * Skips the tests of a file when an outside program is missing, with the reason. `missing` is that
 * reason, or something falsy. With LEGION_TEST_ALL=1, as in CI, they fail instead.
 */
export function skipWhen(missing) {
  beforeEach(({ skip }) => {
    if (!missing) return;
    if (process.env.LEGION_TEST_ALL === '1') throw new Error(`LEGION_TEST_ALL is set, but ${missing}`);
    skip(missing);
  });
}
