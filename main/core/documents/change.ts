import { OPERATOR } from '../agents/names.ts';
import { type AuditEntry, recordAudit, requireOperator } from '../audit/record.ts';
import { auditRefusal } from '../audit/refusal.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { cut } from '../platform/text.ts';

/** One attempt to change a document, as the audit log will tell of it. */
export interface Change {
  /** Names the document, as soon as that is known. */
  concerns(document: { id: string; owner: string }): void;
  /** Call it inside the transaction that makes the change. */
  record(outcome: 'success' | 'noop', details?: AuditEntry['details']): void;
  /** Call these outside it. */
  requireOperator(what: string): void;
  guardOwner(): void;
}

/** Runs a change, and audits its refusal once whatever it wrote has been rolled back. */
export async function changeDocument<Result>(
  context: Context,
  action: string,
  id: string | undefined,
  change: (attempt: Change) => Result | Promise<Result>,
): Promise<Result> {
  const { actor } = context;
  const about = {
    agent: actor.kind === 'operator' ? OPERATOR : (actor.name ?? 'unknown'),
    targetType: 'document',
    targetRef: cut(id ?? 'new', 100),
  };
  try {
    return await change({
      concerns: ({ id, owner }) => void Object.assign(about, { agent: owner, targetRef: id }),
      record: (outcome, details) => recordAudit(context, { ...about, action, outcome, details }),
      requireOperator: (what) => requireOperator(context, action, what, about),
      guardOwner() {
        if (about.agent === OPERATOR)
          requireOperator(context, action, "write the operator's documents", about);
      },
    });
  } catch (error) {
    // `requireOperator` has written its own row.
    if (error instanceof LegionError && error.code === 'OperatorOnly') throw error;
    throw auditRefusal(context, { ...about, action }, error);
  }
}
