import { OPERATOR } from '../agents/names.ts';
import { type AuditEntry, recordAudit, requireOperator } from '../audit/record.ts';
import type { Context } from '../operation/context.ts';
import { type ErrorCode, LegionError } from '../platform/errors.ts';
import { maskSecrets } from '../platform/secrets.ts';
import { cut } from '../platform/text.ts';

/** One attempt to change a document, as the audit log will tell of it. */
export interface Attempt {
  /** Names the document, as soon as that is known. */
  concerns(document: { id: string; owner: string }): void;
  /** Call it inside the transaction that makes the change. */
  record(outcome: 'success' | 'noop', details?: AuditEntry['details']): void;
  /** Call these outside it. */
  requireOperator(what: string): void;
  guardOwner(): void;
}

/** `OperatorOnly` has its row already, and a store that fails cannot take one. */
const REFUSALS: readonly ErrorCode[] = ['InvalidInput', 'Refused', 'NotFound', 'AmbiguousId'];

/** Runs a change, and audits its refusal once whatever it wrote has been rolled back. */
export async function audited<Result>(
  context: Context,
  action: string,
  id: string | undefined,
  change: (attempt: Attempt) => Result | Promise<Result>,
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
    if (error instanceof LegionError && REFUSALS.includes(error.code)) {
      const refusal = cut(maskSecrets(error.message).text, 1000);
      recordAudit(context, { ...about, action, outcome: 'rejected', details: { refusal } });
    }
    throw error;
  }
}
