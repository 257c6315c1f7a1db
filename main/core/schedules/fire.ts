import { addressOf } from '../agents/names.ts';
import { readWatchedRepos } from '../agents/watch-file.ts';
import type { Core } from '../operation/context.ts';
import { HOUR, stamp } from '../platform/clock.ts';
import { attemptWrite } from '../store/attempt.ts';
import { insertFact } from '../store/facts.ts';
import { type DueRow, type MayFire, occasionId, wasPosted } from '../team/occasion.ts';
import { findPost, isDirected, type Post } from '../team/post.ts';
import { say } from '../team/say.ts';
import { settleRun, settleSharedRun } from './next-run.ts';
import { authorOf, type Schedule, selectSchedules } from './schedule.ts';
import { parseTiming } from './timing.ts';

/** Posts what is due, once each. It throws only when the store fails, and then those runs stay due. */
export function fireDueSchedules(core: Core, report: (problem: string) => void, mayFire?: MayFire): void {
  const due = core.store.all<DueRow>(
    'SELECT id, origin FROM schedules WHERE next_run <= @now ORDER BY next_run',
    {
      now: stamp(core.clock()),
    },
  );
  for (const row of due) if (mayFire?.(row) ?? true) fire(core, row.id, report, mayFire !== undefined);
}

function fire(core: Core, id: string, report: (problem: string) => void, isShared: boolean): void {
  core.store.write((tx) => {
    const now = core.clock();
    // Read again under the lock: another process may have fired it, or someone changed it.
    const [schedule] = selectSchedules(core, 'WHERE id = @id AND next_run <= @now', { id, now: stamp(now) });
    if (!schedule?.next_run) return;
    const due = Date.parse(schedule.next_run);

    // The hour stands only when the timing cannot be read, as with a zone that this machine lacks.
    let next_run = stamp(now, HOUR);
    const error = attemptWrite(core.store, () => {
      const timing = parseTiming(schedule);
      const shared = isShared ? settleSharedRun(timing, due, now.getTime()) : null;
      const { fires, next } = shared ?? settleRun(timing, due, now.getTime());
      next_run = stamp(new Date(next));
      if (!fires) return;
      tx.run('UPDATE schedules SET last_run = @now, last_post_id = @post, last_error = NULL WHERE id = @id', {
        id,
        now: stamp(now),
        post: post(core, schedule, shared ? occasionId(id, shared.run) : undefined),
      });
    });
    tx.run(
      'UPDATE schedules SET next_run = @next_run, last_error = coalesce(@error, last_error) WHERE id = @id',
      {
        id,
        next_run,
        error,
      },
    );
    tx.changed('schedules', id);
    if (error !== null)
      tx.afterCommit(() => report(`The schedule "${schedule.name}" (${id}) could not fire. ${error}`));
  });
}

/** The new ask takes the place of the same one from the last run, so that an absent agent finds one and not fifty. */
function post(core: Core, schedule: Schedule, id: string | undefined): string {
  if (id && wasPosted(core, id)) return id;
  const last = schedule.last_post_id ? findPost(core, schedule.last_post_id) : undefined;
  if (last?.text === schedule.command && mayBeOwed(core, last))
    insertFact(core, 'resolutions', { post_id: last.id });
  return say(core, schedule.command, authorOf(core, schedule), id);
}

/** An ask of several agents counts as answered after one reply, while the others still owe theirs. */
function mayBeOwed({ config }: Core, post: Post): boolean {
  if (post.kind !== 'ask' || post.resolved) return false;
  const groups = readWatchedRepos(config).flatMap((repo) => repo.broadcast_tags.map(addressOf));
  return post.unanswered || !isDirected(post) || groups.includes(post.recipient ?? '');
}
