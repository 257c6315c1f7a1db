import { hostName } from '../agents/hosts.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { insertFact } from '../store/facts.ts';
import { logSample } from '../store/outbox.ts';

/** Percent used, and reset times in epoch seconds. Claude Code may leave out either window. */
export type Figures = {
  five_hour_pct: number | null;
  five_hour_resets_at: number | null;
  seven_day_pct: number | null;
  seven_day_resets_at: number | null;
};

export type RateLimitSample = Figures & {
  id: string;
  hostname: string;
  session_id: string;
  sampled_at: string;
  model: string | null;
};

export const NO_SAMPLES =
  'Samples come from the status line, which `legion init` sets. Headless sessions run none, and accounts on an API key report no limits.';

/**
 * The SQL test for a sample that did not come by sync. The name cannot say, since two machines may share one.
 * In a store that has never synced, a sample of another origin was imported or restored.
 */
export const NOT_SYNCED = `origin NOT IN (SELECT node FROM peers)
  AND (origin = (SELECT id FROM origin) OR (SELECT sent_seq FROM origin) IS NULL)`;

const FIGURES = ['five_hour_pct', 'five_hour_resets_at', 'seven_day_pct', 'seven_day_resets_at'] as const;

export function sameFigures(one: Figures, other: Figures): boolean {
  return FIGURES.every((name) => one[name] === other[name]);
}

export function newestRateLimits(
  { store, config }: Core,
  host = hostName(config),
): RateLimitSample | undefined {
  return store.get<RateLimitSample>(
    `SELECT id, hostname, session_id, sampled_at, ${FIGURES.join()}, model FROM rate_limit_samples
     WHERE hostname = @host AND ${NOT_SYNCED} ORDER BY hlc DESC LIMIT 1`,
    { host },
  );
}

/** Figures that have not changed only renew the newest sample, which the change log hears of once a minute at most. */
export function recordRateLimits(
  core: Core,
  report: Figures & Pick<RateLimitSample, 'session_id' | 'model'>,
  host = hostName(core.config),
): RateLimitSample {
  return core.store.write((tx) => {
    const newest = newestRateLimits(core, host);
    const row = { hostname: host, sampled_at: stamp(core.clock()), ...report };
    if (!newest || !sameFigures(newest, report))
      return { id: insertFact(core, 'rate_limit_samples', row).id, ...row };
    const renewed = { id: newest.id, ...row };
    tx.run(
      'UPDATE rate_limit_samples SET sampled_at = @sampled_at, session_id = @session_id, model = @model WHERE id = @id',
      renewed,
    );
    logSample(core.store, 'rate_limit_samples', newest.id, row.sampled_at, newest.sampled_at);
    return renewed;
  });
}
