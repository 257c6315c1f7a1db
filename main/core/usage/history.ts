import { hostName, onOwnClock, readPeers } from '../agents/hosts.ts';
import type { Core } from '../operation/context.ts';
import { MINUTE, stamp } from '../platform/clock.ts';
import { spanMsOf } from './host.ts';
import { quotaAt } from './quota.ts';
import { NOT_SYNCED, type RateLimitSample } from './rate-limits.ts';
import type { ChartInput } from './schemas.ts';

type Health = Record<'pressure' | 'cpu' | 'memory' | 'agents', number | null>;

/** One step of a chart: the means of its health samples, and the rate limits at its end. Null where nothing is known. */
export interface Moment extends Health {
  at: string;
  five_hour: number | null;
  seven_day: number | null;
}

const MOST_STEPS = 120;
const UNSAMPLED: Health = { pressure: null, cpu: null, memory: null, agents: null };

/** A host over a span, in even steps of at least a minute, which is the longest time between health samples. */
export function hostHistory(core: Core, input: ChartInput): Moment[] {
  const { store, clock, config } = core;
  const [now, spanMs] = [clock(), spanMsOf(input.history)];
  const stepMs = Math.max(MINUTE, spanMs / MOST_STEPS);
  const steps = Math.round(spanMs / stepMs);
  const host = input.host ?? hostName(config);
  const healthBefore = (end: Date) =>
    store.get<Health>(
      `SELECT avg(pressure) AS pressure, avg(cpu_usage_pct) AS cpu, avg(mem_usage_pct) AS memory,
         max(agents_active) AS agents
       FROM health_samples WHERE hostname = @host AND sampled_at > @from AND sampled_at <= @to`,
      { host, from: stamp(end, -stepMs), to: stamp(end) },
    ) ?? UNSAMPLED;
  const limits = limitsOf(core, host);
  return Array.from({ length: steps }, (_, index) => {
    const end = new Date(now.getTime() - (steps - 1 - index) * stepMs);
    const at = stamp(end);
    const { five_hour, seven_day } = quotaAt(
      limits.findLast(({ created_at }) => created_at <= at),
      end,
    );
    return {
      at,
      ...healthBefore(end),
      five_hour: five_hour?.percent ?? null,
      seven_day: seven_day?.percent ?? null,
    };
  });
}

/** Oldest first, on this machine's clock. */
function limitsOf(core: Core, host: string) {
  const peer = readPeers(core).find(({ name }) => name === host);
  const samples = core.store.all<RateLimitSample & { created_at: string }>(
    `SELECT * FROM rate_limit_samples WHERE ${peer ? 'origin = @node' : `hostname = @host AND ${NOT_SYNCED}`}
     ORDER BY hlc`,
    { host, node: peer?.node ?? null },
  );
  return peer ? samples.map((one) => ({ ...one, created_at: onOwnClock(peer, one.created_at) })) : samples;
}
