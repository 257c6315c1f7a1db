import { OPERATOR } from '../agents/names.ts';
import { criteriaOf, type RequirementReader } from '../gates/criteria.ts';
import { readRecords } from '../gates/records.ts';
import { type Standing, standingOf } from '../gates/standing.ts';
import type { Core } from '../operation/context.ts';
import { preview } from '../platform/text.ts';
import { type KnownIssue, knownIssue } from '../sources/cache.ts';
import type { Task, TaskStatus } from '../team/tasks.ts';
import { claimsOn } from './claim-records.ts';
import { type Column, columnOfIssue, columnOfTask } from './columns.ts';
import { type Deferral, deferredIn } from './deferral-records.ts';
import { type Ending, endingOf, nameOf, obstacleOf } from './dependencies.ts';
import { type Priority, priorityOf } from './queue.ts';

interface Common {
  /** `<repo>#<n>`, or the task's id. */
  id: string;
  repo: string;
  title: string;
  column: Column;
  priority: Priority;
  /** Who is on it. */
  agent: string | null;
  /** Why it is blocked. */
  reason: string | null;
  /** Null unless it is open and set aside until a day still to come. */
  deferral: Pick<Deferral, 'wake_at' | 'note'> | null;
  created_at: string;
  ended_at: string | null;
}

export interface IssueCard extends Common, Pick<KnownIssue, 'number' | 'labels' | 'pulls'> {
  kind: 'issue';
  gate: Standing['state'];
  /** How many criteria it has. */
  criteria: number;
  /** Null while it is open. */
  ending: Ending | null;
}

export interface TaskCard extends Common {
  kind: 'task';
  from: string;
  status: TaskStatus;
  /** What it comes after that has not cleared its gate, each as a sentence. */
  waits_for: string[];
}

export type Card = IssueCard | TaskCard;

export function issueCards(
  core: Core,
  issues: readonly KnownIssue[],
  requirementOf: RequirementReader,
): IssueCard[] {
  const keys = issues.map(({ key }) => key);
  const [recordsOf, claims] = [readRecords(core, keys), claimsOn(core, keys)];
  const repos = new Set(issues.map(({ repo }) => repo));
  const deferred = new Map([...repos].map((repo) => [repo, deferredIn(core, repo)]));
  return issues.map((issue) => {
    const { repo, number, title, labels, pulls, created_at } = issue;
    const closed = issue.state === 'closed';
    const records = recordsOf(issue.key);
    const claim = closed ? undefined : claims.get(issue.key);
    const criteria = criteriaOf(issue.outline, requirementOf);
    const standing = standingOf(issue, criteria, records);
    const column = columnOfIssue({
      closed,
      standing: standing.state,
      claim: claim?.state ?? null,
      hasVerdicts: standing.state !== 'ungated' && (records.gate?.hlc ?? 0) > (records.closure?.hlc ?? 0),
      hasPull: pulls.length > 0,
    });
    return {
      ...{ kind: 'issue', id: `${repo}#${number}`, repo, number, title, labels, pulls, created_at, column },
      priority: priorityOf(issue),
      agent: claim?.agent ?? null,
      reason: claim?.reason ?? null,
      deferral: closed ? null : brief(deferred.get(repo)?.get(String(number))),
      ended_at: issue.closed_at,
      gate: standing.state,
      criteria: criteria.list.length,
      ending: closed ? endingOf(issue, records, standing) : null,
    };
  });
}

export function taskCard(core: Core, task: Task, requirementOf: RequirementReader): TaskCard {
  const { id, to_repo: repo, from_repo: from, priority, status, created_at } = task;
  const column = columnOfTask(status, repo === OPERATOR);
  const issueOf = (name: string, number: number) => knownIssue(core, name, number);
  return {
    ...{ kind: 'task', id, repo, from, priority, status, created_at, column },
    title: preview(task.text, 256),
    agent: status === 'accepted' || status === 'blocked' ? repo : null,
    reason: status === 'blocked' ? task.note : null,
    deferral: column === 'done' ? null : brief(deferredIn(core, repo).get(id)),
    ended_at: column === 'done' ? task.updated_at : null,
    waits_for: (column === 'done' ? [] : task.after).flatMap((dependency) => {
      const obstacle = obstacleOf(core, dependency, issueOf, requirementOf);
      return obstacle ? [`${nameOf(dependency)} ${obstacle}`] : [];
    }),
  };
}

function brief(deferral: Deferral | undefined): Common['deferral'] {
  return deferral ? { wake_at: deferral.wake_at, note: deferral.note } : null;
}
