import { expect, test } from 'vitest';
import { DAY, stamp } from '../../../main/core/platform/clock.ts';
import { expiryOf } from '../../../main/core/team/lifetime.ts';

test.each([
  [{}, 2],
  [{ domain: 'design' }, 2],
  [{ text: '@web info' }, 7],
  [{ text: '@web info', tags: ['design'] }, 14],
  [{ tags: ['Architecture'] }, 14],
  [{ tags: ['design', 'doctrine'] }, null],
  [{ domain: 'identity' }, null],
])('a post with %o lives for %s days, where null is for ever', (post, days) => {
  const now = new Date();
  expect(expiryOf({ text: 'x', domain: null, tags: [], ...post }, now)).toBe(days && stamp(now, days * DAY));
});
