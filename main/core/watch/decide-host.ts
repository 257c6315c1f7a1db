import type { Peer } from '../agents/hosts.ts';
import type { RankedHost } from '../usage/mesh-rank.ts';
import type { Holder } from './holders.ts';
import { type Hold, hold, holdUntil } from './holds.ts';
import type { LinkState } from './state.ts';

// Which machine of a cluster wakes an agent. Whoever these let through still has to win the lease.

/** What the cluster has to do with one agent. */
export interface Sharing {
  link: LinkState;
  /** The other machine that has its lease. */
  holder: Pick<Holder, 'host' | 'purpose' | 'expires_at'> | null;
  /** The other machines that could start it. */
  peers: Pick<Peer, 'name' | 'online' | 'hold' | 'can_wake'>[];
  /** Those of them that go before this one, the best first. */
  ahead: string[];
  /** When this machine first could have started it. */
  readySince: string | null;
}

const namesOf = (peers: Sharing['peers']) => peers.map(({ name }) => name).join(' and ');

/** Without a fresh sample a host has no claim, and equals race for the lease. */
export function hostsAhead(
  ranking: readonly Pick<RankedHost, 'hostname' | 'score' | 'stale'>[],
  me: string,
  peers: Sharing['peers'],
): string[] {
  const fresh = ranking.filter(({ stale }) => !stale);
  const mine = fresh.find(({ hostname }) => hostname === me)?.score ?? -Infinity;
  return fresh
    .filter(
      ({ hostname, score }) => score > mine && peers.some((one) => one.can_wake && one.name === hostname),
    )
    .map(({ hostname }) => hostname);
}

export function holderHold({ holder }: Sharing): Hold | null {
  return holder && hold('elsewhere', holder.host, holder.purpose);
}

/** For an agent that this machine has no folder for. Null when no other has one either. */
export function remoteHold({ link, peers }: Sharing): Hold | null {
  const [able, halted] = [peers.filter((one) => one.can_wake), peers.find((one) => one.online)];
  if (peers.length === 0) return null;
  if (link === 'down') return hold('offline', namesOf(peers));
  if (able.length > 0) return hold('remote', namesOf(able));
  return hold('stranded', halted?.name ?? namesOf(peers), halted?.hold ?? null);
}

export function linkHold({ link, peers }: Sharing): Hold | null {
  if (link === 'behind') return hold('behind');
  return link === 'down' && peers.length > 0 ? hold('offline', namesOf(peers)) : null;
}

/** Each host that is ahead gets one grace, so that a dead one delays a wake and never loses it. */
export function graceHold({ ahead, readySince }: Sharing, now: Date, graceSecs: number): Hold | null {
  const since = readySince ? Date.parse(readySince) : now.getTime();
  // A time ahead of the clock means that the clock was set back.
  if (!ahead[0] || since > now.getTime()) return null;
  return holdUntil(since + ahead.length * graceSecs * 1000, now, hold('preferred', ahead[0]));
}
