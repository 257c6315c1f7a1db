import type { Approval, Why } from '../approvals/approval.ts';
import type { Judged } from './match.ts';

type Earlier = Pick<Approval, 'state' | 'criterion' | 'verdict' | 'evidence'>;

/** Once a criterion has gone to the operator, only the operator lets it go. */
export function isHold({ state }: Pick<Approval, 'state'>): boolean {
  return state === 'pending' || state === 'rejected' || state === 'superseded';
}

export type Judgement =
  | { state: 'passed' | 'failed' }
  /** The earlier request, or its approval, stands for this verdict too. */
  | { state: 'as-before' }
  | { state: 'routed'; why: Why };

/** What one verdict comes to, given the last time that its criterion went to the operator from this issue. */
export function judge(
  { text, verdict, evidence }: Pick<Judged, 'text' | 'verdict' | 'evidence'>,
  earlier: Earlier | undefined,
  isHeldElsewhere = false,
): Judgement {
  if (verdict === 'fail') return { state: 'failed' };
  const isSame = earlier?.criterion === text && earlier.verdict === verdict && earlier.evidence === evidence;
  if (isSame && (earlier.state === 'pending' || earlier.state === 'approved')) return { state: 'as-before' };
  if (verdict === 'uncertain') return { state: 'routed', why: 'uncertain' };
  if (evidence === '') return { state: 'routed', why: 'no-evidence' };
  const isHeld = isHeldElsewhere || (earlier && isHold(earlier));
  return isHeld ? { state: 'routed', why: 'passed-again' } : { state: 'passed' };
}
