import type { Core } from '../operation/context.ts';
import { wholeId } from '../store/by-prefix.ts';
import { insertFact } from '../store/facts.ts';
import type { Params } from '../store/store.ts';

/** Why a criterion came to the operator. */
export type Why = 'uncertain' | 'no-evidence' | 'passed-again' | 'removed';

/** What the operator is shown to decide on. */
export interface CriterionRequest {
  /** The issue. */
  number: number;
  title: string;
  url: string;
  source: string;
  criterion: string;
  verdict: 'pass' | 'uncertain';
  evidence: string;
  why: Why;
}

/** `superseded`: a later verdict took its place. `waived`: the operator closed the issue or edited the criterion out. */
export type Outcome = 'approved' | 'rejected' | 'superseded' | 'waived';

export interface Request {
  kind: 'criterion';
  repo: string;
  /** The key, and the criterion's. */
  subject: string;
  part: string;
}

/** Something that only the operator can decide. */
export interface Approval extends Request, CriterionRequest {
  id: string;
  hlc: number;
  created_at: string;
  state: 'pending' | Outcome;
  reason: string | null;
  decided_at: string | null;
}

/** The SQL test, over `decisions own`, for an approval that was given while another machine rejected. */
export const OVERRULED = `own.outcome = 'approved'
  AND EXISTS (SELECT 1 FROM decisions WHERE approval_id = own.approval_id AND outcome = 'rejected')`;

export const PENDING = 'NOT EXISTS (SELECT 1 FROM decisions WHERE approval_id = a.id)';

/**
 * The approvals that `clauses` (WHERE onwards, over `a`) select, each with its latest decision.
 * Two machines may have decided one each way, and then the rejection counts.
 */
export function selectApprovals({ store }: Core, clauses: string, params: Params = {}): Approval[] {
  const rows = store.all<Omit<Approval, keyof CriterionRequest> & { details: string }>(
    `SELECT a.id, a.hlc, a.created_at, a.kind, a.repo, a.subject, a.part, a.details,
       coalesce(d.outcome, 'pending') AS state, d.reason, d.created_at AS decided_at
     FROM approvals a LEFT JOIN decisions d
       ON d.seq = (SELECT seq FROM decisions own WHERE approval_id = a.id AND NOT (${OVERRULED})
         ORDER BY hlc DESC, id DESC LIMIT 1) ${clauses}`,
    params,
  );
  return rows.map(({ details, ...row }) => ({ ...row, ...(JSON.parse(details) as CriterionRequest) }));
}

/** Oldest first. */
export function pendingApprovals(core: Core): Approval[] {
  return selectApprovals(core, `WHERE ${PENDING} ORDER BY a.seq`);
}

export function requireApproval(core: Core, given: string): Approval {
  const id = wholeId(
    core.store,
    { table: 'approvals', noun: 'approval', listing: 'legion approvals list' },
    given,
  );
  return selectApprovals(core, 'WHERE a.id = @id', { id })[0] as Approval;
}

export function requestApproval(core: Core, request: Request, details: CriterionRequest): string {
  return insertFact(core, 'approvals', { ...request, details: JSON.stringify(details) }).id;
}

export function recordDecision(
  core: Core,
  { id }: Approval,
  outcome: Outcome,
  reason: string | null = null,
): void {
  insertFact(core, 'decisions', { approval_id: id, outcome, reason });
}
