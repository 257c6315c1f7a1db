import { actAs, canonicalRepo, guardOperator } from '../agents/repos.ts';
import { recordAudit } from '../audit/record.ts';
import { masked } from '../memory/draft.ts';
import type { Context, Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { LegionError } from '../platform/errors.ts';
import { wholeId } from '../store/by-prefix.ts';
import { deleteFact, insertFact, updateFact } from '../store/facts.ts';
import { checkedCommand } from './command.ts';
import { firstRun } from './next-run.ts';
import { type Schedule, selectSchedules } from './schedule.ts';
import type { CreateInput, IdInput, ListInput, UpdateInput } from './schemas.ts';
import { parseTiming, type TimingText, timingText, UTC } from './timing.ts';

export function listSchedules(context: Context, input: ListInput): Schedule[] {
  const repo = input.repo === undefined ? null : canonicalRepo(context, input.repo);
  return selectSchedules(context, 'WHERE @repo IS NULL OR repo = @repo ORDER BY seq', { repo });
}

export function createSchedule(context: Context, input: CreateInput): Schedule {
  const repo = actAs(context, input.repo);
  const timing = timingText(
    parseTiming({
      cron: input.cron,
      tz: input.tz ?? UTC,
      active_start: input['active-start'] ?? null,
      active_end: input['active-end'] ?? null,
    }),
  );
  const name = masked(context, input.name);
  const command = checkedCommand(context, repo, input.command);
  return context.store.write(() => {
    const { id } = insertFact(context, 'schedules', {
      ...{ name, repo, command, ...timing, enabled: 1 },
      next_run: startingNow(context, timing),
      updated_at: stamp(context.clock()),
    });
    return audit(context, 'create-schedule', requireSchedule(context, id), { ...timing });
  });
}

export function updateSchedule(context: Context, { id, ...input }: UpdateInput): Schedule {
  const clears = input['clear-window'];
  if (!Object.values(input).some((value) => value !== undefined && value !== false)) {
    throw new LegionError(
      'Usage',
      'Say what to change: --name, --cron, --command, --repo, --active-start, --active-end, --clear-window or --tz.',
    );
  }
  if (clears && (input['active-start'] ?? input['active-end']))
    throw new LegionError('Usage', '--clear-window cannot be combined with --active-start or --active-end.');
  const moved = input.repo === undefined ? undefined : actAs(context, input.repo);

  return changing(context, id, (old) => {
    const timing = timingText(
      parseTiming({
        cron: input.cron ?? old.cron,
        tz: input.tz ?? old.tz,
        active_start: clears ? null : (input['active-start'] ?? old.active_start),
        active_end: clears ? null : (input['active-end'] ?? old.active_end),
      }),
    );
    const repo = moved ?? old.repo;
    const name = masked(context, input.name ?? old.name);
    const row = {
      name,
      repo,
      command: checkedCommand(context, repo, input.command ?? old.command),
      ...timing,
    };
    const changed = (Object.keys(row) as (keyof typeof row)[]).filter((field) => row[field] !== old[field]);
    if (changed.length === 0) return audit(context, 'update-schedule', old, {}, 'noop');

    // A new name or text must not put off a run that is about to happen.
    const isRetimed = old.enabled && changed.some((field) => field in timing);
    const next_run = isRetimed ? startingNow(context, timing) : old.next_run;
    updateFact(context, 'schedules', old.id, { ...row, next_run, last_error: null });
    return audit(context, 'update-schedule', requireSchedule(context, old.id), {
      changed: changed.join(', '),
      ...timing,
    });
  });
}

/** It starts afresh, so that nothing fires for the time that it was off. */
export function enableSchedule(context: Context, { id }: IdInput): Schedule {
  return changing(context, id, (old) => {
    if (old.enabled) return audit(context, 'enable-schedule', old, {}, 'noop');
    updateFact(context, 'schedules', old.id, { enabled: 1, next_run: startingNow(context, old) });
    return audit(context, 'enable-schedule', requireSchedule(context, old.id));
  });
}

export function disableSchedule(context: Context, { id }: IdInput): Schedule {
  return changing(context, id, (old) => {
    if (!old.enabled) return audit(context, 'disable-schedule', old, {}, 'noop');
    updateFact(context, 'schedules', old.id, { enabled: 0, next_run: null });
    return audit(context, 'disable-schedule', requireSchedule(context, old.id));
  });
}

export function deleteSchedule(context: Context, { id }: IdInput): Schedule {
  return changing(context, id, (old) => {
    deleteFact(context, 'schedules', old.id);
    return audit(context, 'delete-schedule', old);
  });
}

function requireSchedule(core: Core, given: string): Schedule {
  const id = wholeId(
    core.store,
    { table: 'schedules', noun: 'schedule', listing: 'legion schedule list' },
    given,
  );
  return selectSchedules(core, 'WHERE id = @id', { id })[0] as Schedule;
}

/** Runs `change` under the write lock, on a schedule that the caller may change. */
function changing(context: Context, given: string, change: (schedule: Schedule) => Schedule): Schedule {
  // First outside the transaction, where the audit row of a refusal lasts.
  guardOperator(context, requireSchedule(context, given).repo);
  return context.store.write(() => {
    const schedule = requireSchedule(context, given);
    guardOperator(context, schedule.repo);
    return change(schedule);
  });
}

function startingNow({ clock }: Core, timing: TimingText): string {
  return stamp(new Date(firstRun(parseTiming(timing), clock().getTime())));
}

function audit(
  context: Context,
  action: string,
  schedule: Schedule,
  details: Record<string, unknown> = {},
  outcome: 'success' | 'noop' = 'success',
): Schedule {
  const { id, repo, name } = schedule;
  recordAudit(context, {
    ...{ agent: repo, action, targetType: 'schedule', targetRef: id, outcome },
    details: { name, ...details },
  });
  return schedule;
}
