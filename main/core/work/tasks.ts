import { closest } from 'fastest-levenshtein';
import { registerRepo } from '../agents/checkouts.ts';
import { addressOf, OPERATOR } from '../agents/names.ts';
import { agentAddresses, personaOf } from '../agents/personas.ts';
import { actAs, canonicalRepo, resolveMember } from '../agents/repos.ts';
import { recordAudit } from '../audit/record.ts';
import { type Attempt, auditRefusal } from '../audit/refusal.ts';
import { placeOf } from '../gates/place.ts';
import { masked } from '../memory/draft.ts';
import type { Context, Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { LegionError } from '../platform/errors.ts';
import { splitList } from '../platform/text.ts';
import { wholeId } from '../store/by-prefix.ts';
import { insertFact } from '../store/facts.ts';
import { BY_URGENCY, type Dependency, selectTasks, type Task, UNFINISHED } from '../team/tasks.ts';
import { nameOf } from './dependencies.ts';
import type { CreateTaskInput, ListTasksInput } from './schemas.ts';

const MAX_DEPENDENCIES = 50;
/** A task's id starts with a zero, and an issue's number never does. */
export const ISSUE_REFERENCE = /^(?:(.*)#)?([1-9]\d{0,8})$/;

export function requireTask(core: Core, given: string): Task {
  const id = wholeId(core.store, { table: 'tasks', noun: 'task', listing: 'legion task list' }, given);
  return selectTasks(core, 'WHERE id = @id', { id })[0] as Task;
}

export function attemptOnTask({ id, to_repo }: Pick<Task, 'id' | 'to_repo'>, action: string): Attempt {
  return { agent: to_repo, action, targetType: 'task', targetRef: id, taskId: id };
}

export async function createTask(context: Context, input: CreateTaskInput): Promise<Task> {
  const from_repo = actAs(context, input.from);
  const to_repo = canonicalRepo(context, input.to.replace(/^@/, ''));
  const tidy = (text = '') => masked(context, text.toWellFormed().replace(/\r\n?/g, '\n').trim());
  try {
    const text = tidy(input.text);
    if (text === '')
      throw new LegionError('InvalidInput', 'The task has no text. Say what to do with --text.');
    const after = await dependenciesOf(context, input.after ?? '', to_repo);
    return context.store.write(() => {
      if (from_repo !== OPERATOR) registerRepo(context, from_repo);
      warnOfStranger(context, to_repo);
      const { id } = insertFact(context, 'tasks', {
        ...{ from_repo, to_repo, text, priority: input.priority, status: 'pending' },
        context: tidy(input.context) || null,
        after: JSON.stringify(after),
        updated_at: stamp(context.clock()),
      });
      const details = { from: from_repo, after: after.map(nameOf) };
      recordAudit(context, { ...attemptOnTask({ id, to_repo }, 'create-task'), outcome: 'success', details });
      return requireTask(context, id);
    });
  } catch (error) {
    throw auditRefusal(
      context,
      { agent: to_repo, action: 'create-task', targetType: 'task', targetRef: 'new' },
      error,
    );
  }
}

/** Each must exist already, so there can be no cycle. */
async function dependenciesOf(context: Context, list: string, recipient: string): Promise<Dependency[]> {
  const references = splitList(list);
  if (references.length > MAX_DEPENDENCIES)
    throw new LegionError('InvalidInput', `--after takes up to ${MAX_DEPENDENCIES} tasks and issues.`);
  const found: Dependency[] = [];
  for (const reference of references) {
    const [, named, digits] = ISSUE_REFERENCE.exec(reference) ?? [];
    if (digits) {
      const { repo, source } = await placeOf(context, named || recipient);
      const { key, number } = await source.view(Number(digits));
      found.push({ kind: 'issue', key, repo, number });
    } else found.push({ kind: 'task', id: requireTask(context, reference).id });
  }
  return found;
}

function warnOfStranger(context: Context, name: string): void {
  const known = [OPERATOR, ...agentAddresses(context)];
  if (!known.includes(addressOf(name)))
    context.notice(
      `Stored, but no agent is known as "${name}". The nearest known name is "${closest(addressOf(name), known)}".`,
    );
}

/** The unfinished ones first, and of those the most urgent. */
export function listTasks(context: Context, input: ListTasksInput): Task[] {
  const { repos } = personaOf(context, resolveMember(context, input.repo));
  return selectTasks(
    context,
    `WHERE ${input.from ? 'from_repo' : 'to_repo'} IN (SELECT value FROM json_each(@repos)) ${input.open ? `AND ${UNFINISHED}` : ''}
     ORDER BY NOT (${UNFINISHED}), ${BY_URGENCY}`,
    { repos: JSON.stringify(repos) },
  );
}

/** Every agent's tasks, newest first. */
export function allTasks(core: Core): Task[] {
  return selectTasks(core, 'ORDER BY seq DESC');
}
