import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { knownIssue } from '../sources/cache.ts';
import type { Params } from '../store/store.ts';
import { selectTasks } from '../team/tasks.ts';

/** Work that is set aside. It goes when it has woken its owner. */
export interface Deferral {
  id: string;
  repo: string;
  /** An issue's number, a task's whole id, or any other name. */
  work_item_id: string;
  wake_at: string;
  note: string | null;
  /** Why it could not be posted when it was due. */
  last_error: string | null;
  created_at: string;
  updated_at: string;
}

/** The deferrals that `clauses` (WHERE onwards) select. */
export function selectDeferrals({ store }: Core, clauses: string, params: Params = {}): Deferral[] {
  return store.all<Deferral>(
    `SELECT id, repo, work_item_id, wake_at, note, last_error, created_at, updated_at FROM deferrals ${clauses}`,
    params,
  );
}

/** A repo's items that are set aside now. It goes by the clock, so an item comes back with no daemon running. */
export function deferredIn(core: Core, repo: string): Map<string, Deferral> {
  const rows = selectDeferrals(core, 'WHERE repo = @repo AND wake_at > @now ORDER BY hlc, id', {
    repo,
    now: stamp(core.clock()),
  });
  return new Map(rows.map((row) => [row.work_item_id, row]));
}

export function withoutDeferred<One extends { number: number }>(
  core: Core,
  repo: string,
  issues: readonly One[],
): One[] {
  const deferred = deferredIn(core, repo);
  return issues.filter(({ number }) => !deferred.has(String(number)));
}

export interface Subject {
  /** As a sentence would name it. */
  name: string;
  /** Null when it is no issue or task that the store knows. */
  title: string | null;
  ended: boolean;
}

/** What an item's id stands for. It reads the cache, and never waits for a source. */
export function subjectOf(
  core: Core,
  { repo, work_item_id: id }: Pick<Deferral, 'repo' | 'work_item_id'>,
): Subject {
  if (/^[1-9]\d{0,8}$/.test(id)) {
    const issue = knownIssue(core, repo, Number(id));
    return { name: `${repo}#${id}`, title: issue?.title ?? null, ended: issue?.state === 'closed' };
  }
  const [task] = selectTasks(core, 'WHERE id = @id', { id });
  if (!task) return { name: `${id} in ${repo}`, title: null, ended: false };
  return {
    name: `task ${id}`,
    title: task.text,
    ended: task.status === 'done' || task.status === 'cancelled',
  };
}
