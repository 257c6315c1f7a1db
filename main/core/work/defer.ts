import { OPERATOR } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import { actAs, canonicalRepo, guardOperator } from '../agents/repos.ts';
import { recordAudit } from '../audit/record.ts';
import type { Attempt } from '../audit/refusal.ts';
import { masked } from '../memory/draft.ts';
import type { Context, Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { futureDay } from '../platform/dates.ts';
import { LegionError } from '../platform/errors.ts';
import { shellWord } from '../platform/text.ts';
import { deleteFact, insertFact } from '../store/facts.ts';
import { unknownRecipientWarning } from '../team/signal-rules.ts';
import { selectTasks, type Task } from '../team/tasks.ts';
import { type Deferral, type Subject, selectDeferrals, subjectOf } from './deferral-records.ts';
import type { DeferInput, ListDeferralsInput, UndeferInput } from './schemas.ts';
import { attemptOnTask, ISSUE_REFERENCE, requireTask } from './tasks.ts';

interface WorkItem {
  id: string;
  /** Undefined when neither the caller nor the item says. */
  repo: string | undefined;
  task: Task | null;
}

/** The start of a UUIDv7, as long as it is in the examples. A shorter one is more likely some other name. */
const TASK_PREFIX = /^0[\da-f]{7}[\da-f-]*$/i;

/** One spelling for each item: `#42` and `api#42` are `42`, and the start of a task's id is the whole id. */
function workItemOf(core: Core, input: UndeferInput): WorkItem {
  const given = input['work-item'];
  const repo = input.repo && canonicalRepo(core, input.repo);
  const [, qualifier, digits] = ISSUE_REFERENCE.exec(given) ?? [];
  if (digits) {
    const home = qualifier ? canonicalRepo(core, qualifier) : repo;
    if (repo && home?.toLowerCase() !== repo.toLowerCase())
      throw new LegionError(
        'Usage',
        `${given} is not in ${repo}. Leave out --repo, or give only the number.`,
      );
    return { id: digits, repo: home, task: null };
  }
  const isTask =
    TASK_PREFIX.test(given) && selectTasks(core, "WHERE id LIKE @given || '%' LIMIT 1", { given }).length > 0;
  if (!isTask) return { id: given, repo, task: null };
  const task = requireTask(core, given);
  // Another agent that defers a task sets a reminder for itself, and hides nothing from the recipient.
  const isRecipient = !repo || personaOf(core, repo).agent === personaOf(core, task.to_repo).agent;
  return { id: task.id, repo: isRecipient ? task.to_repo : repo, task };
}

export function defer(context: Context, input: DeferInput): Deferral {
  const item = workItemOf(context, input);
  const repo = actAs(context, item.repo);
  const wake_at = stamp(futureDay('--until', input.until, context.clock()));
  const work_item_id = masked(context, item.id);
  const given = input.note && masked(context, input.note);
  const { name, ended } = subjectOf(context, { repo, work_item_id });
  if (ended) context.notice(`${name} has ended, so it wakes nobody unless it is open again by then.`);
  const stranger =
    repo !== OPERATOR &&
    unknownRecipientWarning(context, personaOf(context, OPERATOR), personaOf(context, repo).agent);
  if (stranger) context.notice(stranger);

  return context.store.write(() => {
    const earlier = deferralsOf(context, work_item_id, repo);
    for (const { id } of earlier) deleteFact(context, 'deferrals', id);
    const note = (given ?? earlier.at(-1)?.note) || null;
    const row = { repo, work_item_id, wake_at, note, updated_at: stamp(context.clock()) };
    const [issue_id = null] = context.store.column<string>(
      'SELECT id FROM issues WHERE repo = @repo AND CAST(number AS TEXT) = @work_item_id',
      row,
    );
    const { id, created_at } = insertFact(context, 'deferrals', { ...row, issue_id });
    const attempt = attemptOn({ ...item, id: work_item_id }, repo, 'defer-work');
    recordAudit(context, { ...attempt, outcome: 'success', details: { until: wake_at, note } });
    return { id, ...row, last_error: null, created_at };
  });
}

export function undefer(
  context: Context,
  input: UndeferInput,
): { work_item_id: string; repo: string | null } {
  const item = workItemOf(context, input);
  const repos = item.repo ? [item.repo] : reposThatDeferred(context, item.id);
  if (repos.length > 1) {
    throw new LegionError(
      'AmbiguousId',
      `${item.id} is deferred in ${repos.join(' and ')}. Say which: \`legion undefer --work-item ${shellWord(item.id)} --repo <name>\`.`,
    );
  }
  const [repo] = repos;
  if (repo) guardOperator(context, repo);
  return context.store.write(() => {
    const rows = repo ? deferralsOf(context, item.id, repo) : [];
    if (!repo || rows.length === 0) {
      context.notice(`${item.id} was not deferred${repo ? ` in ${repo}` : ''}, so nothing changed.`);
      return { work_item_id: item.id, repo: null };
    }
    for (const { id } of rows) deleteFact(context, 'deferrals', id);
    recordAudit(context, { ...attemptOn(item, repo, 'undefer-work'), outcome: 'success' });
    return { work_item_id: item.id, repo };
  });
}

/** An agent that names no repo means one of its own, and never another's item with the same number. */
function reposThatDeferred(context: Context, item: string): string[] {
  const { actor, store } = context;
  const repos = store.column<string>(
    'SELECT DISTINCT repo FROM deferrals WHERE work_item_id = @item ORDER BY repo',
    {
      item,
    },
  );
  if (actor.kind === 'operator' || actor.name === null) return repos;
  const { agent } = personaOf(context, actor.name);
  return repos.filter((repo) => personaOf(context, repo).agent === agent);
}

/** The soonest first. One that is past its time is still listed until it has fired. */
export function listDeferrals(context: Context, input: ListDeferralsInput): (Deferral & Subject)[] {
  const repo = input.repo === undefined ? null : canonicalRepo(context, input.repo);
  return selectDeferrals(context, 'WHERE @repo IS NULL OR repo = @repo ORDER BY wake_at, seq', { repo }).map(
    (deferral) => ({ ...deferral, ...subjectOf(context, deferral) }),
  );
}

function deferralsOf(core: Core, item: string, repo: string): Deferral[] {
  return selectDeferrals(core, 'WHERE work_item_id = @item AND repo = @repo ORDER BY hlc, id', {
    item,
    repo,
  });
}

/** Named as the item's other rows are, so that its card's history shows it. */
function attemptOn({ id, task }: WorkItem, repo: string, action: string): Attempt {
  if (task) return attemptOnTask({ id, to_repo: repo }, action);
  return { agent: repo, action, targetType: ISSUE_REFERENCE.test(id) ? 'issue' : 'work-item', targetRef: id };
}
