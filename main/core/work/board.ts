import { knownRepos } from '../agents/personas.ts';
import { canonicalRepo } from '../agents/repos.ts';
import { requirementsOf } from '../gates/criteria.ts';
import { type Inspection, inspect } from '../gates/inspect.ts';
import { type Closure, recordsOf } from '../gates/records.ts';
import type { Context, Core } from '../operation/context.ts';
import { DAY, stamp } from '../platform/clock.ts';
import { LegionError } from '../platform/errors.ts';
import { knownIssue, knownIssues, type SourceState, sourceState } from '../sources/cache.ts';
import { selectTasks, type Task, UNFINISHED } from '../team/tasks.ts';
import { type Card, type IssueCard, issueCards, type TaskCard, taskCard } from './cards.ts';
import { PRIORITIES } from './queue.ts';
import type { BoardInput } from './schemas.ts';
import { ISSUE_REFERENCE, requireTask } from './tasks.ts';

const DONE_FOR_DAYS = 14;

export interface Board {
  /** The most urgent and then the oldest first; the done ones last, the latest first. */
  cards: Card[];
  sources: SourceState[];
}

/** Every open issue and task, and those that ended lately. It reads the cache, and never waits for a source. */
export function board(context: Context, input: BoardInput): Board {
  const only = input.repo === undefined ? null : canonicalRepo(context, input.repo);
  const repos = only ? [only] : knownRepos(context);
  const since = stamp(context.clock(), -DONE_FOR_DAYS * DAY);
  const requirementOf = requirementsOf(context);
  // Two checkouts of one GitHub repo have the same issues.
  const issues = new Map(
    repos.toReversed().flatMap((repo) => knownIssues(context, repo, since).map((one) => [one.key, one])),
  );
  const tasks = selectTasks(
    context,
    `WHERE (@only IS NULL OR to_repo = @only) AND (${UNFINISHED} OR updated_at >= @since)`,
    { only, since },
  );
  const cards = [
    ...issueCards(context, [...issues.values()], requirementOf),
    ...tasks.map((task) => taskCard(context, task, requirementOf)),
  ];
  return { cards: cards.sort(inOrder), sources: repos.map((repo) => sourceState(context, repo)) };
}

function inOrder(a: Card, b: Card): number {
  const compare = (one: string, other: string) => (one === other ? 0 : one < other ? -1 : 1);
  if (a.ended_at && b.ended_at) return compare(b.ended_at, a.ended_at);
  if (a.ended_at || b.ended_at) return a.ended_at ? 1 : -1;
  return (
    PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) || compare(a.created_at, b.created_at)
  );
}

export type CardDetail =
  | (IssueCard & {
      url: string;
      body: string;
      assignees: string[];
      source: SourceState;
      inspection: Inspection;
      closure: Pick<Closure, 'actor' | 'reason'> | null;
    })
  | (TaskCard & Pick<Task, 'text' | 'context' | 'note' | 'after'>);

export function cardDetail(core: Core, { id }: { id: string }): CardDetail {
  const [, named, digits] = ISSUE_REFERENCE.exec(id) ?? [];
  if (!named) {
    const task = requireTask(core, id);
    const { text, context, note, after } = task;
    return { ...taskCard(core, task, requirementsOf(core)), text, context, note, after };
  }
  const repo = canonicalRepo(core, named);
  const issue = knownIssue(core, repo, Number(digits));
  const [card] = issue ? issueCards(core, [issue], requirementsOf(core)) : [];
  if (!issue || !card)
    throw new LegionError(
      'IssueNotFound',
      `${repo}#${digits} is not on the board. \`legion issue view\` reads it from its source.`,
    );
  const { closure } = recordsOf(core, issue.key);
  return {
    ...card,
    url: issue.url,
    body: issue.body,
    assignees: issue.assignees,
    source: sourceState(core, repo),
    inspection: inspect(core, repo, issue, issue.outline),
    closure: closure && card.ending === closure.how ? { actor: closure.actor, reason: closure.reason } : null,
  };
}
