import type { Standing } from '../gates/standing.ts';
import type { TaskStatus } from '../team/tasks.ts';
import type { Claim } from './claim-records.ts';

// A card's column is never stored. docs/work.md has these rules as a table.

export type Column = 'open' | 'in-progress' | 'blocked' | 'in-review' | 'needs-you' | 'done';

export interface IssueFacts {
  closed: boolean;
  standing: Standing['state'];
  claim: Claim['state'] | null;
  /** Whether it has been verified since it was last closed, whatever came of that. */
  hasVerdicts: boolean;
  hasPull: boolean;
}

export function columnOfIssue({ closed, standing, claim, hasVerdicts, hasPull }: IssueFacts): Column {
  if (closed) return 'done';
  if (standing === 'routed') return 'needs-you';
  if (claim === 'blocked') return 'blocked';
  if (hasVerdicts || hasPull) return 'in-review';
  return claim === 'started' ? 'in-progress' : 'open';
}

export function columnOfTask(status: TaskStatus, isForOperator: boolean): Column {
  if (status === 'pending') return isForOperator ? 'needs-you' : 'open';
  return ({ accepted: 'in-progress', blocked: 'blocked', done: 'done', cancelled: 'done' } as const)[status];
}
