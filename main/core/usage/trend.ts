import { MINUTE } from '../platform/clock.ts';
import type { HealthSample } from './health.ts';
import { tenths } from './pressure.ts';

/** Means over a stretch of time, but for `peak` and `agents`, which are its highest. */
export interface Period {
  from: string;
  pressure: number;
  peak: number;
  cpu: number;
  memory: number;
  agents: number;
}

const MAX_PERIODS = 25;
const ROUND_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440];

/** One host's samples, oldest first, in at most 25 periods of a round length. A period with none is left out. */
export function trendOf(samples: readonly HealthSample[]): { minutes: number; periods: Period[] } {
  const minuteOf = (sample: HealthSample | undefined) =>
    sample ? Date.parse(sample.sampled_at) / MINUTE : 0;
  const least = (minuteOf(samples.at(-1)) - minuteOf(samples[0])) / (MAX_PERIODS - 1);
  const minutes = ROUND_MINUTES.find((one) => one >= least) ?? Math.ceil(least / 1440) * 1440;
  const groups = Map.groupBy(samples, (sample) => Math.floor(minuteOf(sample) / minutes));
  const periods = [...groups].map(([index, group]) => {
    type Figure = 'pressure' | 'cpu_usage_pct' | 'mem_usage_pct' | 'agents_active';
    const mean = (name: Figure) => tenths(group.reduce((sum, one) => sum + one[name], 0) / group.length);
    const highest = (name: Figure) => group.reduce((most, one) => Math.max(most, one[name]), 0);
    return {
      from: new Date(index * minutes * MINUTE).toISOString(),
      pressure: mean('pressure'),
      peak: highest('pressure'),
      cpu: mean('cpu_usage_pct'),
      memory: mean('mem_usage_pct'),
      agents: highest('agents_active'),
    };
  });
  return { minutes, periods };
}
