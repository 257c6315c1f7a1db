import { auditCommitsSince, type ReflogPlace, reflogLength } from '../git/made-commits.ts';
import { MARK, type Visit } from './visit.ts';

/** A subagent's rounds end at other times than its parent's. */
const prefixOf = ({ event }: Visit) => `${MARK.reflog}${event.agentId}:`;

/** Before a command that may commit by itself: notes where each checkout stands. */
export function expectCommits(visit: Visit, places: readonly Omit<ReflogPlace, 'entries'>[]): void {
  for (const place of places) {
    const mark = prefixOf(visit) + JSON.stringify(place);
    // An earlier call of the same round may have committed already.
    if (visit.marks.get(mark) === 0)
      visit.marks.set(mark, reflogLength(visit.context.config.env, place.checkout));
  }
}

/** After the round: audits what such commands made. */
export function auditCommits(visit: Visit): void {
  const noted = visit.marks.under(prefixOf(visit));
  if (noted.length === 0) return;
  for (const { rest, value } of noted)
    auditCommitsSince(visit.context, { ...JSON.parse(rest), entries: value });
  visit.marks.clear(prefixOf(visit));
}
