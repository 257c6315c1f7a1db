import { expect, test } from 'vitest';
import { MINUTE, stamp } from '../../../main/core/platform/clock.ts';
import { rankHosts } from '../../../main/core/usage/mesh-rank.ts';
import { createCore } from '../../support/core.ts';
import { addRateLimits } from '../../support/usage.ts';

const NOW = new Date('2026-05-11T09:00:00Z');
const host = (hostname, fiveHourPct, sevenDayPct, lastEffectiveTokens, ageSecs = 0) => ({
  ...{ hostname, fiveHourPct, sevenDayPct, lastEffectiveTokens },
  sampledAt: stamp(NOW, -ageSecs * 1000),
});

test('a score weighs both windows, and a burn above the median', () => {
  const hosts = [100, 100, 200, 300, 900].map((tokens) => host(`t${tokens}`, 20, 50, tokens));
  const ranked = rankHosts([...hosts, host('unknown', null, null, null)], NOW, 600);
  expect(ranked.map(({ score }) => score)).toEqual([70, 70, 70, 65, 60, 55]);
});

test('a host whose sample is old, or well in the future, is stale and comes last', () => {
  const hosts = [
    host('old', 0, 0, 1, 601),
    host('ahead', 1, 1, 1, -61),
    host('edge', 90, 90, 1, 600),
    host('near', 80, 80, 1, -60),
  ];
  expect(rankHosts(hosts, NOW, 600).map(({ hostname, stale }) => [hostname, stale])).toEqual([
    ['near', false],
    ['edge', false],
    ['old', true],
    ['ahead', true],
  ]);
});

test('pick passes over excluded and stale hosts, and says which left it with none', async () => {
  const { box, core, call, attempt, advance } = createCore();
  addRateLimits(core, { five: [10], seven: [10], host: 'desk' });
  addRateLimits(core, { five: [60], seven: [10], host: 'laptop' });
  expect(await call('mesh.pick', { 'for-task': '42' })).toEqual({
    hostname: 'desk',
    score: 91,
    forTask: '42',
  });
  expect((await call('mesh.pick', { exclude: 'Desk' })).hostname).toBe('laptop');
  expect((await attempt('mesh.pick', { exclude: 'desk, laptop' })).error.message).toContain('--exclude');
  advance(11 * MINUTE);
  expect((await attempt('mesh.pick')).error.message).toContain('600 seconds');

  const withLimit = (LEGION_MESH_STALE_SECS) => createCore({ box, env: { LEGION_MESH_STALE_SECS } });
  const patient = withLimit('3600');
  patient.advance(11 * MINUTE);
  expect((await patient.call('mesh.pick')).hostname).toBe('desk');
  expect((await withLimit('soon').attempt('mesh.pick')).error.message).toContain(
    'LEGION_MESH_STALE_SECS is "soon"',
  );
});
