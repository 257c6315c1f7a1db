import { personaOf } from '../agents/personas.ts';
import { resolveMember } from '../agents/repos.ts';
import { type Reflection, selectReflections } from '../memory/reflection.ts';
import type { Context } from '../operation/context.ts';
import { DAY, stamp } from '../platform/clock.ts';
import { dateRange, inRange, isBounded } from '../platform/dates.ts';
import { type Post, RESOLVED, selectPosts, UNEXPIRED } from '../team/post.ts';
import { pendingTasks, type Task } from '../team/tasks.ts';
import type { SurfaceInput } from './schemas.ts';

export interface Surface {
  repo: string;
  posts: Post[];
  /** The most boosted reflections of other repos. */
  high_value: Reflection[];
  /** The newest links of chains that grew. */
  chains: Reflection[];
  tasks: Task[];
}

export function surface(context: Context, input: SurfaceInput): Surface {
  const repo = resolveMember(context, input.repo);
  const range = dateRange(input, context.clock());
  // Dates replace the default window of a day. They also reach posts that have since expired.
  const explicit = isBounded(range);
  const recent = explicit ? range : { from: stamp(context.clock(), -DAY), before: null };
  const dated = `r.archived_at IS NULL AND ${inRange('r.created_at')}`;
  return {
    repo,
    tasks: pendingTasks(context, personaOf(context, repo)),
    posts: selectPosts(
      context,
      `WHERE ${dated} AND NOT ${RESOLVED} AND ${explicit ? 'true' : UNEXPIRED} ORDER BY +p.seq DESC LIMIT 5`,
      { ...recent },
    ),
    high_value: selectReflections(
      context,
      `WHERE r.seq IN (SELECT seq FROM boost_totals) AND r.repo != @repo AND r.archived_at IS NULL AND ${inRange('+r.created_at')}
       ORDER BY b.count DESC, b.last_at DESC LIMIT 3`,
      { repo, ...range },
    ),
    chains: selectReflections(
      context,
      `WHERE ${dated} AND r.audience = 'self' AND +r.parent_id IS NOT NULL
         AND NOT EXISTS (SELECT 1 FROM reflections later WHERE later.parent_id = r.id AND later.audience = 'self'
           AND later.archived_at IS NULL AND ${inRange('+later.created_at')})
       ORDER BY r.created_at DESC LIMIT 3`,
      { ...recent },
    ),
  };
}
