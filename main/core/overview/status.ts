import { personaOf } from '../agents/personas.ts';
import type { Context } from '../operation/context.ts';
import type { RepoInput } from '../team/schemas.ts';
import { type StatusItem, teamStatus } from '../team/status.ts';
import { tasksOf } from '../team/tasks.ts';
import { claimedItems } from '../work/queue.ts';

export interface WorkItem extends Omit<StatusItem, 'category'> {
  category: 'ISSUE' | 'TASK' | 'BLOCKED';
}

export type Status = ReturnType<typeof teamStatus> & { work: WorkItem[]; tasks: number };

/** What an agent is on, what the team needs of it, and what changed. */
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
  return { ...team, work: [...issues, ...tasks], tasks: tasks.length };
}
