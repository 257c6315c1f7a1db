import type { Persona } from '../agents/personas.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { preview } from '../platform/text.ts';
import type { Params } from '../store/store.ts';

// Tasks as the bullpen shows them. The work area, which knows of gates, is what changes them.

export type TaskStatus = 'pending' | 'accepted' | 'blocked' | 'done' | 'cancelled';

export type Dependency =
  { kind: 'task'; id: string } | { kind: 'issue'; key: string; repo: string; number: number };

/** Work that one agent has asked of another. */
export interface Task {
  id: string;
  from_repo: string;
  to_repo: string;
  text: string;
  context: string | null;
  priority: 'low' | 'med' | 'high';
  status: TaskStatus;
  /** Why it is blocked or was cancelled, or what was said when it was done. */
  note: string | null;
  /** What has to clear its own gate before this can be done. */
  after: Dependency[];
  created_at: string;
  updated_at: string;
}

export const BY_URGENCY = "CASE priority WHEN 'high' THEN 0 WHEN 'med' THEN 1 ELSE 2 END, seq";
export const UNFINISHED = "status IN ('pending', 'accepted', 'blocked')";

/** The tasks that `clauses` (WHERE onwards) select. */
export function selectTasks({ store }: Core, clauses: string, params: Params = {}): Task[] {
  const rows = store.all<Omit<Task, 'after'> & { after: string }>(
    `SELECT id, from_repo, to_repo, text, context, priority, status, note, after, created_at, updated_at
     FROM tasks ${clauses}`,
    params,
  );
  return rows.map((row) => ({ ...row, after: JSON.parse(row.after) as Dependency[] }));
}

const DEFERRED = `EXISTS (SELECT 1 FROM deferrals d
  WHERE d.work_item_id = tasks.id AND d.repo = tasks.to_repo AND d.wake_at > @now)`;

/** An agent's unfinished tasks that it has not deferred, the most urgent first. */
export function tasksOf(core: Core, { repos }: Persona): Task[] {
  return selectTasks(
    core,
    `WHERE to_repo IN (SELECT value FROM json_each(@repos)) AND ${UNFINISHED} AND NOT ${DEFERRED}
     ORDER BY ${BY_URGENCY}`,
    {
      now: stamp(core.clock()),
      repos: JSON.stringify(repos),
    },
  );
}

export function pendingTasks(core: Core, persona: Persona): Task[] {
  return tasksOf(core, persona).filter(({ status }) => status === 'pending');
}

export function taskEntry({ id, from_repo, text, priority, context }: Task): string {
  const rank = priority === 'med' ? '' : ` [${priority}]`;
  return `- Task from ${from_repo}: "${preview(text, 400)}"${rank}${context ? ` (context: ${preview(context, 60)})` : ''} (id: ${id})`;
}
