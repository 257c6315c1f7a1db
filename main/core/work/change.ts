import { type AuditEntry, recordAudit } from '../audit/record.ts';
import { type Attempt, auditRefusal } from '../audit/refusal.ts';
import { attemptOn, type Place } from '../gates/place.ts';
import type { Context } from '../operation/context.ts';
import { messageOf } from '../platform/errors.ts';
import { cut } from '../platform/text.ts';
import type { Applied, Change, Issue } from '../sources/source.ts';

interface Rules {
  details?: Attempt['details'];
  /** Throws to refuse, before the source is asked anything. */
  before?(): void;
  /** Throws to refuse, given the issue as it is now. */
  check?(current: Issue): void;
  /** Records what follows from the change, in the transaction of its audit row, and may add to that row. */
  after?(applied: Applied): Partial<Pick<AuditEntry, 'outcome' | 'details'>> | undefined;
}

const ACTIONS = {
  create: 'create-issue',
  edit: 'edit-issue',
  close: 'close-issue',
  reopen: 'reopen-issue',
  comment: 'comment',
} as const;

/** The one way to change an issue. Whether it is made, refused or fails, the audit log says so. */
export async function changeIssue(
  context: Context,
  place: Place,
  change: Change,
  rules: Rules = {},
): Promise<Applied> {
  const number = change.kind === 'create' ? 'new' : change.number;
  const attempt: Attempt = { ...attemptOn(place, ACTIONS[change.kind], number), details: rules.details };
  let wasAttempted = false;
  try {
    rules.before?.();
    return await place.source.apply(change, {
      check: (current) => rules.check?.(current),
      attempt() {
        recordAudit(context, { ...attempt, outcome: 'attempted' });
        wasAttempted = true;
      },
      done: (applied) =>
        context.store.write(() => {
          const { outcome = 'success', details } = (applied.changed && rules.after?.(applied)) || {};
          recordAudit(context, {
            ...attempt,
            targetRef: String(applied.issue.number),
            outcome: applied.changed ? outcome : 'noop',
            details: { ...attempt.details, ...details },
          });
        }),
    });
  } catch (error) {
    if (!wasAttempted) throw auditRefusal(context, attempt, error);
    const details = { ...attempt.details, refusal: cut(messageOf(error), 1000) };
    recordAudit(context, { ...attempt, outcome: 'failure', details });
    throw error;
  }
}
