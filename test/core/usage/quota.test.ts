import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../../main/core/platform/clock.ts';
import { spentQuota } from '../../../main/core/usage/quota.ts';
import { newestRateLimits } from '../../../main/core/usage/rate-limits.ts';
import { createCore } from '../../support/core.ts';
import { addRateLimits } from '../../support/usage.ts';

test("only this host's newest sample can spend the quota, from the threshold on", () => {
  const { core } = createCore();
  addRateLimits(core, { five: [100, HOUR], host: 'elsewhere' });
  expect(spentQuota(core, 99)).toBeNull();
  const { five_hour_resets_at } = addRateLimits(core, { five: [99, HOUR] });
  expect(spentQuota(core, 99)).toEqual({
    window: '5-hour',
    percent: 99,
    resets_at: new Date(five_hour_resets_at * 1000).toISOString(),
  });
  addRateLimits(core, { five: [98.9, HOUR] });
  expect(spentQuota(core, 99)).toBeNull();
});

test('of two spent windows the later reset is given, and a window that has reset is unspent', () => {
  const { core, advance } = createCore();
  addRateLimits(core, { five: [100, HOUR], seven: [100, DAY] });
  expect(spentQuota(core, 99).window).toBe('7-day');
  addRateLimits(core, { five: [100, 3 * HOUR], seven: [100, HOUR] });
  expect(spentQuota(core, 99).window).toBe('5-hour');
  advance(4 * HOUR);
  expect(spentQuota(core, 99)).toBeNull();
});

test('a window without a reset time lapses after its own length', () => {
  const { core, advance } = createCore();
  addRateLimits(core, { five: [100], seven: [99] });
  advance(4 * HOUR);
  expect(spentQuota(core, 100)).toEqual({ window: '5-hour', percent: 100, resets_at: null });
  advance(HOUR);
  expect(spentQuota(core, 100)).toBeNull();
  expect(spentQuota(core, 99).window).toBe('7-day');
  advance(7 * DAY);
  expect(spentQuota(core, 99)).toBeNull();
});

test('rate limits reach the change log only when a figure changes, and stay fresh all the same', () => {
  const { core, advance } = createCore();
  const logged = () => core.store.column('SELECT table_name FROM changes');
  const first = addRateLimits(core, { five: [10] });
  advance(HOUR);
  addRateLimits(core, { five: [10] });
  expect(logged()).toEqual(['rate_limit_samples']);
  expect(newestRateLimits(core).sampled_at > first.sampled_at).toBe(true);
  addRateLimits(core, { five: [11] });
  expect(logged()).toHaveLength(2);
});
