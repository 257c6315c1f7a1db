import { pendingApprovals } from '../approvals/approval.ts';
import type { Core } from '../operation/context.ts';
import { knownIssues } from '../sources/cache.ts';
import type { Issue } from '../sources/source.ts';
import { type Claim, claimsOn } from './claim-records.ts';
import { withoutDeferred } from './deferral-records.ts';

export type Priority = 'critical' | 'high' | 'med' | 'low';

export const PRIORITIES: readonly Priority[] = ['critical', 'high', 'med', 'low'];

export function priorityOf({ labels }: Pick<Issue, 'labels'>): Priority {
  const names = labels.map((label) => label.toLowerCase());
  if (names.includes('critical')) return 'critical';
  return names.includes('high') || names.includes('priority') ? 'high' : 'med';
}

export interface Item extends Pick<Issue, 'key' | 'number' | 'title' | 'url'> {
  priority: Priority;
  claim: Claim | null;
  /** Whether one of its criteria waits for the operator. */
  routed: boolean;
}

/** Open issues in the order in which to take them: by priority, and then the oldest first. */
export function queueOf(core: Core, issues: readonly Issue[]): Item[] {
  if (issues.length === 0) return [];
  const claims = claimsOn(
    core,
    issues.map(({ key }) => key),
  );
  const routed = new Set(pendingApprovals(core).map(({ subject }) => subject));
  return issues
    .toSorted((a, b) =>
      a.created_at === b.created_at ? a.number - b.number : a.created_at < b.created_at ? -1 : 1,
    )
    .map((issue) => {
      const { key, number, title, url } = issue;
      return {
        key,
        number,
        title,
        url,
        priority: priorityOf(issue),
        claim: claims.get(key) ?? null,
        routed: routed.has(key),
      };
    })
    .sort((a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority));
}

/** The open issues that some agent is on and has not deferred, from the cache. */
export function claimedItems(core: Core): Item[] {
  const repos = core.store.column<string>('SELECT DISTINCT repo FROM claims');
  const issues = new Map(
    repos.flatMap((repo) =>
      withoutDeferred(core, repo, knownIssues(core, repo)).map((issue) => [issue.key, issue]),
    ),
  );
  return queueOf(core, [...issues.values()]).filter(({ claim }) => claim !== null);
}

export function isFree({ claim, routed }: Item): boolean {
  return claim === null && !routed;
}

export function renderNext({
  number,
  title,
  priority,
  url,
}: Pick<Item, 'number' | 'title' | 'priority' | 'url'>): string {
  return `[Legion] Next: #${number} ${title} (priority: ${priority}) ${url}`;
}
