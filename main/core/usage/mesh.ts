import { hostName, readPeers } from '../agents/hosts.ts';
import { isSameName } from '../agents/names.ts';
import { readWatchedRepos } from '../agents/watch-file.ts';
import type { Context, Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { plural, preview, splitList } from '../platform/text.ts';
import { limitsByHost } from './limits-by-host.ts';
import { type Host, type RankedHost, rankHosts } from './mesh-rank.ts';
import { NO_SAMPLES } from './rate-limits.ts';
import type { PickInput } from './schemas.ts';

const STALE_SECS = 600;

export function headroom(context: Context): RankedHost[] {
  const hosts = rankedHosts(context);
  if (hosts.length === 0) context.notice(`There are no rate-limit samples yet. ${NO_SAMPLES}`);
  return hosts;
}

export function pickHost(
  core: Core,
  input: PickInput,
): { hostname: string; score: number; forTask: string | null } {
  const hosts = rankedHosts(core);
  const excluded = splitList(input.exclude?.toLowerCase() ?? '');
  const fresh = hosts.filter(({ stale }) => !stale);
  const left = fresh.filter(({ hostname }) => !excluded.includes(hostname.toLowerCase()));
  const holders = input.repo === undefined ? null : hostsWith(core, input.repo);
  const best = left.find(({ hostname }) => holders?.includes(hostname) ?? true);
  if (best) return { hostname: best.hostname, score: best.score, forTask: input['for-task'] ?? null };

  if (hosts.length === 0)
    throw new LegionError('NotFound', `No host is fresh: there are no rate-limit samples yet. ${NO_SAMPLES}`);
  if (left.length > 0)
    throw new LegionError(
      'NotFound',
      `No fresh host watches ${preview(input.repo ?? '', 100)}. \`legion cluster status\` lists each host's repos.`,
    );
  if (fresh.length > 0)
    throw new LegionError(
      'NotFound',
      'No fresh host is left after --exclude. See them with `legion mesh headroom`.',
    );
  throw new LegionError(
    'NotFound',
    `No host is fresh: none has a sample from the last ${plural(staleSecs(core), 'second')}. Use Claude Code on one, or raise LEGION_MESH_STALE_SECS.`,
  );
}

/** Every host that has rate limits, under the name that `hostName` or `readPeers` gives it. */
export function rankedHosts(core: Core): RankedHost[] {
  const hosts = [...limitsByHost(core)].map(
    ([hostname, limits]): Host => ({
      hostname,
      fiveHourPct: limits.five_hour_pct,
      sevenDayPct: limits.seven_day_pct,
      lastEffectiveTokens: limits.last_effective_tokens,
      sampledAt: limits.sampled_at,
    }),
  );
  return rankHosts(hosts, core.clock(), staleSecs(core));
}

function hostsWith(core: Core, repo: string): string[] {
  const own = { name: hostName(core.config), repos: readWatchedRepos(core.config).map(({ name }) => name) };
  return [own, ...readPeers(core)]
    .filter(({ repos }) => repos.some((name) => isSameName(name, repo)))
    .map(({ name }) => name);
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
