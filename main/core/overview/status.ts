import { personaOf } from '../agents/personas.ts';
import type { Context } from '../operation/context.ts';
import { HOUR, stamp } from '../platform/clock.ts';
import type { RepoInput } from '../team/schemas.ts';
import { STATUS_HOURS, STATUS_ITEMS, type StatusItem, teamStatus } from '../team/status.ts';
import { tasksOf } from '../team/tasks.ts';
import { selectAttempts } from '../watch/attempts.ts';
import { claimedItems } from '../work/queue.ts';

export interface WorkItem extends Omit<StatusItem, 'category'> {
  category: 'ISSUE' | 'TASK' | 'BLOCKED';
}

export interface HealthItem extends Omit<StatusItem, 'category'> {
  category: 'FAILED' | 'TIMEOUT' | 'UNPRODUCTIVE';
}

export type Status = ReturnType<typeof teamStatus> & {
  work: WorkItem[];
  tasks: number;
  health: HealthItem[];
};

/** What an agent is on, what the team needs of it, what changed, and how its wakes went. */
export function status(context: Context, input: RepoInput): Status {
  const team = teamStatus(context, input);
  const persona = personaOf(context, team.repo);
  const issues = claimedItems(context).flatMap(({ number, title, claim }): WorkItem[] => {
    if (claim?.agent !== persona.agent) return [];
    const { repo, created_at, state } = claim;
    return [
      {
        id: `${repo}#${number}`,
        repo,
        created_at,
        text: `#${number} ${title}`,
        category: state === 'blocked' ? 'BLOCKED' : 'ISSUE',
      },
    ];
  });
  const tasks = tasksOf(context, persona).map(
    ({ id, from_repo: repo, text, created_at, status }): WorkItem => ({
      id,
      repo,
      text,
      created_at,
      category: status === 'blocked' ? 'BLOCKED' : 'TASK',
    }),
  );
  return {
    ...team,
    work: [...issues, ...tasks],
    tasks: tasks.length,
    health: poorWakes(context, persona.agent),
  };
}

/** The agent's latest wakes that came to nothing, newest first. */
function poorWakes(context: Context, agent: string): HealthItem[] {
  const clauses = `WHERE agent = @agent AND created_at >= @since
    AND (state IN ('failed', 'timeout') OR outcome = 'unproductive') ORDER BY created_at DESC LIMIT ${STATUS_ITEMS}`;
  const since = stamp(context.clock(), -STATUS_HOURS * HOUR);
  return selectAttempts(context, clauses, { agent, since }).map(
    ({ id, repo, created_at, state, detail }) => ({
      ...{ id, repo, created_at },
      category: state === 'failed' ? 'FAILED' : state === 'timeout' ? 'TIMEOUT' : 'UNPRODUCTIVE',
      text:
        detail ??
        (state === 'done' ? 'It was woken, and stored and posted nothing.' : 'Its wake ended badly.'),
    }),
  );
}
