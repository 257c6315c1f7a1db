import { criteriaOf, type RequirementReader } from '../gates/criteria.ts';
import { type Closure, type Records, recordsOf } from '../gates/records.ts';
import { mayClose, type Standing, standingOf } from '../gates/standing.ts';
import type { Core } from '../operation/context.ts';
import type { KnownIssue } from '../sources/cache.ts';
import type { Issue } from '../sources/source.ts';
import { type Dependency, selectTasks } from '../team/tasks.ts';

/** How a closed issue got that way. One closed at its source counts as `outside` only when its gate was shut. */
export type Ending = Closure['how'];

export function endingOf(issue: Pick<Issue, 'closed_at'>, { closure }: Records, standing: Standing): Ending {
  if (closure && closure.closed_at === issue.closed_at) return closure.how;
  if (!mayClose(standing)) return 'outside';
  return standing.state === 'clean' ? 'verified' : 'ungated';
}

export type IssueReader = (
  repo: string,
  number: number,
) => Pick<KnownIssue, 'key' | 'state' | 'closed_at' | 'outline'> | undefined;

export function nameOf(dependency: Dependency): string {
  return dependency.kind === 'task' ? `task ${dependency.id}` : `${dependency.repo}#${dependency.number}`;
}

/** Why a dependency has not cleared its gate, or null when it has. */
export function obstacleOf(
  core: Core,
  dependency: Dependency,
  issueOf: IssueReader,
  requirementOf: RequirementReader,
): string | null {
  if (dependency.kind === 'task') {
    const status = selectTasks(core, 'WHERE id = @id', { id: dependency.id })[0]?.status;
    return status === 'done' ? null : `is ${status ?? 'gone'}`;
  }
  const issue = issueOf(dependency.repo, dependency.number);
  const records = recordsOf(core, dependency.key);
  // Only recently closed issues of a remote source are cached. Until it is read live, Legion's own close stands in.
  if (!issue)
    return ['verified', 'ungated'].includes(records.closure?.how ?? '')
      ? null
      : 'has not been read from its source';
  if (issue.key !== dependency.key) return 'is on a work source that its repo no longer uses';
  const standing = standingOf(issue, criteriaOf(issue.outline, requirementOf), records);
  if (standing.state === 'clean') return null;
  if (issue.state === 'open') return standing.state === 'ungated' ? 'is still open' : 'has no clean verify';
  const ending = endingOf(issue, records, standing);
  if (ending === 'outside') return 'was closed outside its gate, and has no clean verify';
  return ending === 'forced' && records.closure?.actor !== 'operator'
    ? 'was forced shut by an agent, and has no clean verify'
    : null;
}
