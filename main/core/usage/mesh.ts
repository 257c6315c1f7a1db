import type { Context, Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { preview, splitList } from '../platform/text.ts';
import { type Host, type RankedHost, rankHosts } from './mesh-rank.ts';
import { NO_SAMPLES, newestRateLimits } from './rate-limits.ts';
import type { PickInput } from './schemas.ts';
import { lastEffectiveTokens } from './turns.ts';

const STALE_SECS = 600;

export function headroom(context: Context): RankedHost[] {
  const hosts = rankedHosts(context);
  if (hosts.length === 0) context.notice(NO_SAMPLES);
  return hosts;
}

export function pickHost(
  core: Core,
  input: PickInput,
): { hostname: string; score: number; forTask: string | null } {
  const hosts = rankedHosts(core);
  const excluded = splitList(input.exclude?.toLowerCase() ?? '');
  const fresh = hosts.filter(({ stale }) => !stale);
  const best = fresh.find(({ hostname }) => !excluded.includes(hostname.toLowerCase()));
  if (best) return { hostname: best.hostname, score: best.score, forTask: input['for-task'] ?? null };

  if (hosts.length === 0)
    throw new LegionError('NotFound', `No host is fresh: there are no rate-limit samples yet. ${NO_SAMPLES}`);
  if (fresh.length > 0)
    throw new LegionError(
      'NotFound',
      'No fresh host is left after --exclude. See them with `legion mesh headroom`.',
    );
  throw new LegionError(
    'NotFound',
    `No host is fresh: none has a sample from the last ${staleSecs(core)} seconds. Use Claude Code on one, or raise LEGION_MESH_STALE_SECS.`,
  );
}

function rankedHosts(core: Core): RankedHost[] {
  const names = core.store.column<string>('SELECT DISTINCT hostname FROM rate_limit_samples');
  const hosts = names
    .flatMap((name) => newestRateLimits(core, name) ?? [])
    .map(
      (sample): Host => ({
        hostname: sample.hostname,
        fiveHourPct: sample.five_hour_pct,
        sevenDayPct: sample.seven_day_pct,
        lastEffectiveTokens: lastEffectiveTokens(core, sample.hostname),
        sampledAt: sample.sampled_at,
      }),
    );
  return rankHosts(hosts, core.clock(), staleSecs(core));
}

function staleSecs({ config }: Core): number {
  const given = config.env.LEGION_MESH_STALE_SECS?.trim();
  if (!given) return STALE_SECS;
  if (/^\d+$/.test(given)) return Number(given);
  throw new LegionError(
    'BadConfig',
    `LEGION_MESH_STALE_SECS is "${preview(given, 40)}". Set it to a whole number of seconds, or unset it.`,
  );
}
