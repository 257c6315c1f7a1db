import type { Core } from '../operation/context.ts';
import type { Params } from '../store/store.ts';
import type { Outline } from './outline.ts';
import type { Issue, OpenPull } from './source.ts';

export interface LocalIssue extends Issue {
  id: string;
  repo: string;
  outline: Outline;
}

type Row = Omit<LocalIssue, 'key' | 'url' | 'labels' | 'assignees' | 'outline'> &
  Record<'labels' | 'assignees' | 'outline', string>;

export const localUrl = (repo: string, number: number, kind: 'issues' | 'pull' = 'issues') =>
  `legion://${encodeURIComponent(repo)}/${kind}/${number}`;

export const repoOfLocalUrl = (url: string) => {
  const [, repo] = /^legion:\/\/([^/]+)\//.exec(url) ?? [];
  return repo && decodeURIComponent(repo);
};

/** Issues and pull requests count together, as on GitHub, so that `#12` is never both. */
export function nextNumber({ store }: Core, repo: string): number {
  const highest = (table: string) =>
    store.number(`SELECT max(number) FROM ${table} WHERE repo = @repo`, { repo });
  return Math.max(highest('issues'), highest('pulls')) + 1;
}

/** A pull request in the shape of an issue, which is how comments see it. */
export function pullAsIssue(
  { store }: Core,
  repo: string,
  number: number,
): (Issue & { id: string }) | undefined {
  const row = store.get<Pick<LocalIssue, 'id' | 'title' | 'body' | 'state' | 'created_at' | 'updated_at'>>(
    `SELECT id, title, body, iif(state = 'open', 'open', 'closed') AS state, created_at, updated_at
     FROM pulls WHERE repo = @repo AND number = @number`,
    { repo, number },
  );
  const rest = { number, labels: [], assignees: [], closed_at: null };
  return row && { ...row, ...rest, key: `local:${row.id}`, url: localUrl(repo, number, 'pull') };
}

/** The open pull requests that close an issue, by that issue's id. */
export function localPullsByIssue({ store }: Core, repo: string): Map<string, OpenPull[]> {
  const rows = store.all<Omit<OpenPull, 'url'> & { issue: string }>(
    `SELECT closed.value AS issue, number, (SELECT rollup FROM seen_pulls WHERE key = 'local:' || pulls.id) AS checks
     FROM pulls, json_each(closes) AS closed WHERE repo = @repo AND state = 'open' ORDER BY number`,
    { repo },
  );
  const pulls = new Map<string, OpenPull[]>();
  for (const { issue, ...pull } of rows)
    pulls.set(issue, [...(pulls.get(issue) ?? []), { ...pull, url: localUrl(repo, pull.number, 'pull') }]);
  return pulls;
}

/** The local issues that `clauses` (WHERE onwards) select. Without `withBody`, each body is empty. */
export function selectLocal({ store }: Core, clauses: string, params: Params, withBody = true): LocalIssue[] {
  const rows = store.all<Row>(
    `SELECT id, repo, number, title, state, labels, assignees, created_at, updated_at, closed_at, outline,
       ${withBody ? 'body' : "'' AS body"} FROM issues ${clauses}`,
    params,
  );
  return rows.map((row) => ({
    ...row,
    key: `local:${row.id}`,
    url: localUrl(row.repo, row.number),
    labels: JSON.parse(row.labels),
    assignees: JSON.parse(row.assignees),
    outline: JSON.parse(row.outline),
  }));
}
