import type { Core } from '../operation/context.ts';
import type { Params } from '../store/store.ts';
import type { Outline } from './outline.ts';
import type { Issue } from './source.ts';

export interface LocalIssue extends Issue {
  id: string;
  repo: string;
  outline: Outline;
}

type Row = Omit<LocalIssue, 'key' | 'url' | 'labels' | 'assignees' | 'outline'> &
  Record<'labels' | 'assignees' | 'outline', string>;

export const localUrl = (repo: string, number: number) =>
  `legion://${encodeURIComponent(repo)}/issues/${number}`;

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
