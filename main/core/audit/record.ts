import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { insertFact, tick } from '../store/facts.ts';
import { hashOf } from './chain.ts';

/** A change to a remote source is `attempted` first, and then has a second row that says how it ended. */
export const OUTCOMES = ['success', 'noop', 'override', 'rejected', 'attempted', 'failure'] as const;
type Outcome = (typeof OUTCOMES)[number];

export interface AuditEntry {
  /** The repo that the action concerned. */
  agent: string;
  action: string;
  targetType: string;
  targetRef: string;
  outcome: Outcome;
  /** Where the change was made, when not in Legion's own records: `local` or `github`. */
  source?: string;
  taskId?: string;
  /** Never the text of a reflection: the log outlives `forget`. */
  details?: Record<string, unknown>;
}

export function actorLabel({ actor }: Context): string {
  return actor.kind === 'operator' ? 'operator' : `agent:${actor.name ?? 'unknown'}`;
}

/** Appends to the audit log. Each row's hash covers the one before it from the same origin. */
export function recordAudit(context: Context, entry: AuditEntry): void {
  const { store } = context;
  store.write(() => {
    const provenance = tick(context);
    // Half a surrogate pair would be read back as other text, and the row would look altered.
    const row = {
      actor: actorLabel(context).toWellFormed(),
      agent: entry.agent.toWellFormed(),
      action: entry.action,
      target_type: entry.targetType,
      target_ref: entry.targetRef.toWellFormed(),
      task_id: entry.taskId?.toWellFormed() ?? null,
      source_type: entry.source ?? 'legion',
      details: entry.details ? JSON.stringify(entry.details) : null,
      outcome: entry.outcome,
    };
    const [previous = ''] = store.column<string>(
      'SELECT hash FROM audit_log WHERE origin = @origin ORDER BY seq DESC LIMIT 1',
      provenance,
    );
    const hash = hashOf(previous, { ...provenance, ...row });
    insertFact(context, 'audit_log', { ...row, hash }, provenance);
  });
}

/**
 * Lets only the operator pass, and audits a refusal. Call it before the transaction that does the
 * work, or the refusal's own row is rolled back with it.
 */
export function requireOperator(
  context: Context,
  action: string,
  what: string,
  about?: Pick<AuditEntry, 'agent' | 'targetType' | 'targetRef' | 'source'>,
): void {
  const { actor } = context;
  if (actor.kind === 'operator') return;
  recordAudit(context, {
    ...(about ?? { agent: actor.name ?? 'unknown', targetType: 'permission', targetRef: 'operator' }),
    action,
    outcome: 'rejected',
    details: { refusal: `Only the operator may ${what}.` },
  });
  throw new LegionError(
    'OperatorOnly',
    `Only the operator may ${what}, and this is an agent. Ask with \`legion signal --to operator --verb request --note "..."\`.`,
  );
}
