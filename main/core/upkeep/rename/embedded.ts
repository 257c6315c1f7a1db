import { addressOf, isSameName } from '../../agents/names.ts';
import type { CriterionRequest } from '../../approvals/approval.ts';
import { localUrl, repoOfLocalUrl } from '../../sources/local-rows.ts';
import { parseSignal } from '../../team/signal-text.ts';
import type { Dependency } from '../../team/tasks.ts';

/** Gives a column's value with the name changed, or as it was when it does not hold the name. */
export type Rewrite = (value: string, from: string, to: string) => string;

function json<Value>(change: (value: Value, from: string, to: string) => Value): Rewrite {
  return (text, from, to) => {
    const value = JSON.parse(text) as Value;
    const changed = JSON.stringify(change(value, from, to));
    return changed === JSON.stringify(value) ? text : changed;
  };
}

/** The columns that have a name somewhere inside their value. */
export const EMBEDDED: readonly [table: string, column: string, rewrite: Rewrite][] = [
  [
    'issues',
    'assignees',
    json<string[]>((names, from, to) => [...new Set(names.map((one) => (isSameName(one, from) ? to : one)))]),
  ],
  [
    'tasks',
    'after',
    json<Dependency[]>((after, from, to) =>
      after.map((one) => (one.kind === 'issue' && isSameName(one.repo, from) ? { ...one, repo: to } : one)),
    ),
  ],
  [
    'approvals',
    'details',
    json<CriterionRequest>((request, from, to) =>
      isSameName(repoOfLocalUrl(request.url) ?? '', from)
        ? { ...request, url: localUrl(to, request.number) }
        : request,
    ),
  ],
  // A signal that was sent keeps its text. This one is still to be sent, and has to find its recipient.
  [
    'schedules',
    'command',
    (text, from, to) =>
      parseSignal(text)?.recipient === addressOf(from)
        ? text.replace(/^@\S*/, () => `@${addressOf(to)}`)
        : text,
  ],
];
