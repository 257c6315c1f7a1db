import { hostName } from '../agents/hosts.ts';
import { liveSessions } from '../agents/sessions.ts';
import { readWatchSettings } from '../agents/watch-settings.ts';
import type { Context, Core } from '../operation/context.ts';
import { HOUR, MINUTE, stamp } from '../platform/clock.ts';
import { type HealthSample, recentPressure, recentSamples, sampleOf } from './health.ts';
import { hostMeter } from './meter.ts';
import { levelOf, type PressureLevel } from './pressure.ts';
import { type Quota, quotaAt } from './quota.ts';
import { newestRateLimits } from './rate-limits.ts';
import type { HealthInput, HistoryInput } from './schemas.ts';

export type HostUsage = Quota & {
  hostname: string;
  /** The mean that wakes are held by. Null while no daemon samples. */
  pressure: { percent: number; level: PressureLevel } | null;
  limits_sampled_at: string | null;
};

/** A host's newest sample. The level is that of the mean, which for another host is this one sample. */
export type HostHealth = HealthSample & { mean_pressure: number; level: PressureLevel; live: boolean };

export function hostUsage(core: Core): HostUsage {
  const percent = recentPressure(core, readWatchSettings(core.config).limits);
  const sample = newestRateLimits(core);
  return {
    hostname: hostName(core.config),
    pressure: percent === null ? null : { percent, level: levelOf(percent) },
    ...quotaAt(sample, core.clock()),
    limits_sampled_at: sample?.sampled_at ?? null,
  };
}

/** This host first. A live sample is not stored: one odd moment must not hold the daemon's wakes. */
export async function currentHealth(
  context: Context,
  input: HealthInput,
): Promise<[HostHealth, ...HostHealth[]]> {
  const { limits } = readWatchSettings(context.config);
  const [newest] = recentSamples(context, limits);
  if (!newest)
    context.notice(
      'This is one live sample. The trend and history need the daemon: start it with `legion daemon-spawn`.',
    );
  const sample = newest ?? sampleOf(context, await hostMeter()(), liveSessions(context).length);
  const others = input['all-hosts']
    ? context.store.all<HealthSample>(
        `SELECT * FROM health_samples WHERE (hostname, sampled_at) IN
           (SELECT hostname, max(sampled_at) FROM health_samples WHERE hostname != @host GROUP BY hostname)
         ORDER BY hostname`,
        { host: hostName(context.config) },
      )
    : [];
  const rated = (one: HealthSample, mean: number, live: boolean) => ({
    ...one,
    mean_pressure: mean,
    level: levelOf(mean),
    live,
  });
  return [
    rated(sample, recentPressure(context, limits) ?? sample.pressure, !newest),
    ...others.map((one) => rated(one, one.pressure, false)),
  ];
}

export const spanMsOf = (span: string) => Number.parseInt(span, 10) * (/h$/i.test(span) ? HOUR : MINUTE);

/** By host, oldest first. */
export function healthHistory({ store, clock, config }: Core, input: HistoryInput): HealthSample[] {
  return store.all<HealthSample>(
    'SELECT * FROM health_samples WHERE sampled_at >= @from AND hostname = coalesce(@host, hostname) ORDER BY hostname, sampled_at',
    { from: stamp(clock(), -spanMsOf(input.history)), host: input['all-hosts'] ? null : hostName(config) },
  );
}
