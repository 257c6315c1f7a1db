import { hostName } from '../agents/hosts.ts';
import type { Limits } from '../agents/watch-limits.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { newId } from '../platform/ids.ts';
import { isSent } from '../store/outbox.ts';
import { pressureOf, type Reading, tenths } from './pressure.ts';

export type HealthSample = Reading & {
  id: string;
  hostname: string;
  sampled_at: string;
  agents_active: number;
  pressure: number;
};

type Pace = Pick<Limits, 'health_poll_secs' | 'health_window_size'>;

export function sampleOf({ clock, config }: Core, reading: Reading, agentsActive: number): HealthSample {
  const now = clock();
  return {
    id: newId(now, crypto.getRandomValues(new Uint8Array(16))),
    hostname: hostName(config),
    sampled_at: stamp(now),
    ...reading,
    agents_active: agentsActive,
    pressure: pressureOf(reading),
  };
}

/** The change log does not hear of it, or every live view would fetch again every few seconds. */
export function storeHealth({ store }: Core, sample: HealthSample): void {
  const columns = Object.keys(sample);
  const values = columns.map((name) => `@${name}`);
  store.write((tx) =>
    tx.run(`INSERT OR REPLACE INTO health_samples (${columns.join()}) VALUES (${values.join()})`, sample),
  );
}

/** This host's samples of the current window, newest first. One from before a stop or a sleep is not among them. */
export function recentSamples({ store, clock, config }: Core, limits: Pace): HealthSample[] {
  const size = Math.floor(limits.health_window_size);
  const pollMs = limits.health_poll_secs * 1000;
  const now = clock();
  // One poll of slack either way, for a late timer and for a clock that was set back.
  return store.all<HealthSample>(
    `SELECT * FROM health_samples WHERE hostname = @host AND sampled_at BETWEEN @from AND @to
     ORDER BY sampled_at DESC LIMIT @size`,
    { host: hostName(config), from: stamp(now, -(size + 1) * pollMs), to: stamp(now, pollMs), size },
  );
}

/** This host's mean pressure over the window, or null when nothing is sampling. */
export function recentPressure(core: Core, limits: Pace): number | null {
  const samples = recentSamples(core, limits);
  if (samples.length === 0) return null;
  return tenths(samples.reduce((sum, { pressure }) => sum + pressure, 0) / samples.length);
}

/** A host's newest rate limits stay, since they may be all that says its quota is spent. */
export function pruneSamples({ store }: Core, before: string): void {
  store.write((tx) => {
    const drop = (table: string, test = 'true') =>
      tx.run(
        `DELETE FROM ${table} AS old WHERE sampled_at < @before AND ${isSent(table, 'id')} AND ${test}`,
        { before },
      );
    tx.run('DELETE FROM health_samples WHERE sampled_at < @before', { before });
    drop('usage_samples');
    drop(
      'rate_limit_samples',
      'hlc < (SELECT max(hlc) FROM rate_limit_samples WHERE hostname = old.hostname AND origin = old.origin)',
    );
    tx.run('UPDATE origin SET samples_from = @before', { before });
  });
}
