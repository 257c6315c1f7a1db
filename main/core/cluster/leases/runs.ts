import type { Peer } from '../../agents/hosts.ts';
import { MINUTE } from '../../platform/clock.ts';
import type { DueRow } from '../../team/occasion.ts';

/** Without a link, a schedule or a deferral is left to the machine that made it, while that is in the team. */
export function firesOffline({ origin }: DueRow, peers: readonly Pick<Peer, 'node'>[]): boolean {
  return !peers.some(({ node }) => node === origin);
}

/**
 * How far the team's time is ahead of this machine's, given how far each other clock is. It is the median,
 * so that one wrong clock moves no run. A tie goes to this machine, and so does a small difference.
 */
export function teamOffset(othersMs: readonly number[]): number {
  const sorted = [0, ...othersMs].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const [low = 0, high = 0] = [sorted[Math.floor(middle)], sorted[Math.ceil(middle)]];
  const offset = Math.min(Math.max(0, low), high);
  return Math.abs(offset) < MINUTE ? 0 : offset;
}
