import { type Announcement, hostName, onOwnClock, readPeers } from '../agents/hosts.ts';
import type { Core } from '../operation/context.ts';
import { newestRateLimits } from './rate-limits.ts';
import { lastEffectiveTokens } from './turns.ts';

type Limits = NonNullable<Announcement['limits']>;

/** The newest limits that were stored on this machine under a host's name. */
export function storedLimits(core: Core, host = hostName(core.config)): Limits | null {
  const sample = newestRateLimits(core, host);
  if (!sample) return null;
  const { id, hostname, session_id, model, ...figures } = sample;
  return { ...figures, last_effective_tokens: lastEffectiveTokens(core, host) };
}

/**
 * Each host's newest limits, with times on this machine's clock. A peer's come from its announcement,
 * because the change log does not hear of a sample that was only renewed.
 */
export function limitsByHost(core: Core): Map<string, Limits> {
  const hosts = new Map<string, Limits>();
  for (const name of core.store.column<string>('SELECT DISTINCT hostname FROM rate_limit_samples')) {
    const limits = storedLimits(core, name);
    if (limits) hosts.set(name, limits);
  }
  for (const peer of readPeers(core))
    if (peer.limits)
      hosts.set(peer.name, { ...peer.limits, sampled_at: onOwnClock(peer, peer.limits.sampled_at) });
  return hosts;
}
