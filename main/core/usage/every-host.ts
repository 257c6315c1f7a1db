import { readPeers } from '../agents/hosts.ts';
import type { Core } from '../operation/context.ts';
import { type HostUsage, hostUsage } from './host.ts';
import { limitsByHost } from './limits-by-host.ts';
import { rankedHosts } from './mesh.ts';
import type { RankedHost } from './mesh-rank.ts';
import { levelOf } from './pressure.ts';
import { quotaAt } from './quota.ts';

export type RatedHost = HostUsage & { rank: Pick<RankedHost, 'score' | 'stale'> | null };

/** This host and then its peers. A peer has a pressure only while it is online. */
export function everyHost(core: Core): RatedHost[] {
  const [limits, ranked] = [limitsByHost(core), rankedHosts(core)];
  const peers = readPeers(core).map(({ name, online }): HostUsage => {
    const [percent] = core.store.column<number>(
      'SELECT pressure FROM health_samples WHERE hostname = @name ORDER BY sampled_at DESC LIMIT 1',
      { name },
    );
    return {
      hostname: name,
      pressure: online && percent !== undefined ? { percent, level: levelOf(percent) } : null,
      ...quotaAt(limits.get(name), core.clock()),
      limits_sampled_at: limits.get(name)?.sampled_at ?? null,
    };
  });
  return [hostUsage(core), ...peers].map((host) => {
    const rank = ranked.find(({ hostname }) => hostname === host.hostname);
    return { ...host, rank: rank ? { score: rank.score, stale: rank.stale } : null };
  });
}
