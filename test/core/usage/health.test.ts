import os from 'node:os';
import { expect, test } from 'vitest';
import { DAY, stamp } from '../../../main/core/platform/clock.ts';
import { pruneSamples, recentPressure } from '../../../main/core/usage/health.ts';
import { levelOf, pressureOf } from '../../../main/core/usage/pressure.ts';
import { healthSampler } from '../../../main/core/usage/sampler.ts';
import { createCore } from '../../support/core.ts';
import { addHealth, addRateLimits, IDLE } from '../../support/usage.ts';

const PACE = { health_poll_secs: 60, health_window_size: 3 };

test.each([
  [{ cpu_usage_pct: 40, mem_usage_pct: 55 }, 55, 'OK'],
  [{ cpu_usage_pct: 60 }, 60, 'ELEVATED'],
  [{ swap_total_bytes: 10, swap_used_bytes: 8 }, 80, 'HIGH'],
  [{ cpu_temp_celsius: 80 }, 0, 'OK'],
  [{ cpu_temp_celsius: 90 }, 90, 'HIGH'],
  [{ cpu_temp_celsius: 104 }, 95, 'HIGH'],
])('a reading of %o has the pressure %d, which is %s', (fields, pressure, level) => {
  expect(pressureOf({ ...IDLE, ...fields })).toBe(pressure);
  expect(levelOf(pressure)).toBe(level);
});

test("the pressure is the mean of this host's window, and is unknown once sampling stops", () => {
  const { core, advance } = createCore();
  expect(recentPressure(core, PACE)).toBeNull();
  for (const cpu of [100, 10, 20, 60]) {
    advance(60_000);
    addHealth(core, cpu);
  }
  addHealth(core, 100, { hostname: 'elsewhere' });
  expect(recentPressure(core, PACE)).toBe(30);
  advance(200_000);
  expect(recentPressure(core, PACE)).toBe(60);
  advance(60_000);
  expect(recentPressure(core, PACE)).toBeNull();
});

test('samples from before the clock was set back do not count', () => {
  const { core, advance } = createCore();
  addHealth(core, 100);
  advance(-DAY);
  addHealth(core, 10);
  expect(recentPressure(core, PACE)).toBe(10);
});

test('the sampler stores real figures, and leaves the change log alone', async () => {
  const { core, advance } = createCore();
  const sample = healthSampler();
  await sample(core, 2);
  advance(5000);
  await sample(core, 3);
  const rows = core.store.all('SELECT * FROM health_samples ORDER BY sampled_at');
  expect(rows.map((row) => row.agents_active)).toEqual([2, 3]);
  expect(rows[0]).toMatchObject({ hostname: os.hostname(), pressure: pressureOf(rows[0]) });
  expect(rows[0].mem_used_bytes).toBeGreaterThan(0);
  expect(rows[0].mem_used_bytes).toBeLessThan(rows[0].mem_total_bytes);
  expect(core.store.number('SELECT count(*) FROM changes')).toBe(0);
});

test("pruning drops old samples, but keeps each host's newest rate limits", () => {
  const { core, advance } = createCore();
  addHealth(core, 10);
  for (const percent of [1, 2]) addRateLimits(core, { five: [percent] });
  for (const percent of [3, 4]) addRateLimits(core, { five: [percent], host: 'elsewhere' });
  advance(2 * DAY);
  addHealth(core, 20);
  pruneSamples(core, stamp(core.clock(), -DAY));
  expect(core.store.column('SELECT pressure FROM health_samples')).toEqual([20]);
  expect(core.store.column('SELECT five_hour_pct FROM rate_limit_samples ORDER BY 1')).toEqual([2, 4]);
});

test('a window gets the pressure and both rate limits in one call, or null for what is unknown', async () => {
  const { core, call } = createCore();
  expect(await call('usage.host')).toMatchObject({ pressure: null, five_hour: null, seven_day: null });
  addHealth(core, 65);
  addRateLimits(core, { five: [80, -1000], seven: [40, DAY] });
  expect(await call('usage.host')).toMatchObject({
    pressure: { percent: 65, level: 'ELEVATED' },
    five_hour: { percent: 0, resets_at: null },
    seven_day: { percent: 40, resets_at: expect.stringMatching(/Z$/) },
  });
});
