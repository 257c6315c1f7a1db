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

/** The rejections of the criterion of the request `a`, on it or on an earlier one. */
const REJECTIONS = `approvals earlier JOIN decisions rejection ON rejection.approval_id = earlier.id
  WHERE earlier.subject = a.subject AND earlier.part = a.part AND rejection.outcome = 'rejected'
    AND (earlier.hlc, earlier.id) <= (a.hlc, a.id)`;

/**
 * SQL for the rejection that overrules the decision `own` on the request `a`: one from another machine, which
 * the operator had not seen when approving. Each machine may have had a request of its own.
 */
export const OVERRULING = `SELECT rejection.seq FROM ${REJECTIONS} AND own.outcome = 'approved'
  AND iif(own.despite IS NULL, earlier.id = a.id, rejection.id NOT IN (SELECT value FROM json_each(own.despite)))
  ORDER BY rejection.hlc DESC, rejection.id DESC LIMIT 1`;

export const PENDING = 'NOT EXISTS (SELECT 1 FROM decisions WHERE approval_id = a.id)';

/** The approvals that `clauses` (WHERE onwards, over `a`) select, each with the latest decision that counts. */
export function selectApprovals({ store }: Core, clauses: string, params: Params = {}): Approval[] {
  const rows = store.all<Omit<Approval, keyof CriterionRequest> & { details: string }>(
    `SELECT a.id, a.hlc, a.created_at, a.kind, a.repo, a.subject, a.part, a.details,
       coalesce(d.outcome, 'pending') AS state, d.reason, d.created_at AS decided_at
     FROM approvals a LEFT JOIN decisions d
       ON d.seq = (SELECT counted.seq FROM decisions own
         CROSS JOIN decisions counted ON counted.seq = coalesce((${OVERRULING}), own.seq)
         WHERE own.approval_id = a.id ORDER BY counted.hlc DESC, counted.id DESC LIMIT 1) ${clauses}`,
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
  const known = `SELECT json_group_array(rejection.id) FROM approvals a, ${REJECTIONS} AND a.id = @id`;
  const [despite = null] = outcome === 'approved' ? core.store.column<string>(known, { id }) : [];
  insertFact(core, 'decisions', { approval_id: id, outcome, reason, despite });
}
