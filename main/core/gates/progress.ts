import type { Approval } from '../approvals/approval.ts';
import type { Core } from '../operation/context.ts';
import type { Criteria, Criterion } from './criteria.ts';
import { isHold } from './judge.ts';
import { detailsOf, lastApprovals, type Records, type Result } from './records.ts';

export type CriterionState = 'unjudged' | 'passed' | 'approved' | 'failed' | 'routed' | 'rejected' | 'stale';

/** One criterion, with the last that was said of it. */
export interface Progress extends Omit<Criterion, 'key'> {
  state: CriterionState;
  verdict: Result['verdict'] | null;
  evidence: string;
  /** The last time that it went to the operator. */
  approval: Pick<Approval, 'id' | 'state' | 'reason' | 'why'> | null;
}

/** An issue's criteria as they stand, followed by any that are held although the issue no longer has them. */
export function progressOf(core: Core, criteria: Criteria, records: Records, isStale: boolean): Progress[] {
  const results = new Map(
    (records.gate ? detailsOf(core, records.gate).results : []).map((one) => [one.key, one]),
  );
  const approvals = lastApprovals(records);
  const present = new Set(criteria.list.map(({ key }) => key));
  const removed = [...approvals.values()]
    .filter((approval) => isHold(approval) && !present.has(approval.part))
    .map(({ part, criterion }) => ({
      key: part,
      id: 'removed',
      text: criterion,
      document: null,
      revision: null,
    }));
  return [...criteria.list, ...removed].map(({ key, ...criterion }) => {
    const [result, approval] = [results.get(key), approvals.get(key)];
    return {
      ...criterion,
      state: stateOf(result, approval, isStale),
      verdict: result?.verdict ?? approval?.verdict ?? null,
      evidence: result?.evidence ?? approval?.evidence ?? '',
      approval: approval
        ? { id: approval.id, state: approval.state, reason: approval.reason, why: approval.why }
        : null,
    };
  });
}

export function stateOf(
  result: Result | undefined,
  approval: Approval | undefined,
  isStale: boolean,
): CriterionState {
  if (approval?.state === 'pending') return 'routed';
  if (approval?.state === 'rejected') return 'rejected';
  if (!result) return 'unjudged';
  if (isStale) return 'stale';
  if (result.verdict === 'fail') return 'failed';
  if (result.approval_id === null) return 'passed';
  return approval?.state === 'waived' ? 'unjudged' : 'approved';
}
