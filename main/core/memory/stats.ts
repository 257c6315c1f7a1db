import { canonicalRepo } from '../agents/repos.ts';
import type { Context } from '../operation/context.ts';
import type { StatsInput } from './schemas.ts';

export interface RepoStats {
  repo: string;
  /** Posts and archived reflections included. */
  count: number;
  oldest: string;
  newest: string;
}

export function stats(context: Context, input: StatsInput): RepoStats[] {
  const repo = input.repo === undefined ? null : canonicalRepo(context, input.repo);
  return context.store.all<RepoStats>(
    `SELECT repo, count(*) AS count, min(created_at) AS oldest, max(created_at) AS newest
     FROM reflections ${repo ? 'WHERE repo = @repo' : ''} GROUP BY repo ORDER BY repo`,
    { repo },
  );
}
