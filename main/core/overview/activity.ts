import { WATCH } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import type { Core } from '../operation/context.ts';
import { countUnread } from '../team/bullpen.ts';

export interface Activity {
  repo: string;
  unread: number;
  /** Posts and archived reflections included. */
  reflection_count: number;
  boost_sum: number;
  team_post_count: number;
  last_activity: string;
}

/** Every repo that has written something, in name order. */
export function activity(core: Core): Activity[] {
  // Each sum starts from its own small table, so that the reflections are counted from an index alone.
  const perRepo = (sum: string, table: string) =>
    `(SELECT r.repo, ${sum} AS total FROM ${table} t CROSS JOIN reflections r ON r.seq = t.seq GROUP BY r.repo)`;
  const rows = core.store.all<Omit<Activity, 'unread'>>(
    `SELECT repo, reflection_count, coalesce(boosted.total, 0) AS boost_sum,
       coalesce(posted.total, 0) AS team_post_count, last_activity
     FROM (SELECT repo, count(*) AS reflection_count, max(created_at) AS last_activity FROM reflections GROUP BY repo)
     LEFT JOIN ${perRepo('sum(t.count)', 'boost_totals')} boosted USING (repo)
     LEFT JOIN ${perRepo('count(*)', 'posts')} posted USING (repo)
     WHERE repo != '${WATCH}' ORDER BY repo`,
  );
  return rows.map(({ repo, ...counts }) => ({
    repo,
    unread: countUnread(core, personaOf(core, repo)),
    ...counts,
  }));
}
