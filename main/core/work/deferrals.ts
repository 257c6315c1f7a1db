import { addressOf, WATCH } from '../agents/names.ts';
import type { Core } from '../operation/context.ts';
import { HOUR, stamp } from '../platform/clock.ts';
import { preview } from '../platform/text.ts';
import { attemptWrite } from '../store/attempt.ts';
import { deleteFact } from '../store/facts.ts';
import { type DueRow, type MayFire, occasionId, wasPosted } from '../team/occasion.ts';
import { say } from '../team/say.ts';
import { composeSignal } from '../team/signal-text.ts';
import { type Deferral, selectDeferrals, subjectOf } from './deferral-records.ts';

const DUE = 'coalesce(retry_at, wake_at) <= @now';

/** Wakes the owner of each item that is due, once. It throws only when the store fails, and then they stay due. */
export function fireDueDeferrals(core: Core, report: (problem: string) => void, mayFire?: MayFire): void {
  const due = core.store.all<DueRow>(`SELECT id, origin FROM deferrals WHERE ${DUE}`, {
    now: stamp(core.clock()),
  });
  for (const row of due) if (mayFire?.(row) ?? true) fire(core, row.id, report, mayFire !== undefined);
}

function fire(core: Core, id: string, report: (problem: string) => void, isShared: boolean): void {
  core.store.write((tx) => {
    const now = core.clock();
    // Read again under the lock: another process may have fired it, or someone moved its date.
    const [deferral] = selectDeferrals(core, `WHERE id = @id AND ${DUE}`, { id, now: stamp(now) });
    if (!deferral) return;
    const error = attemptWrite(core.store, () => {
      remind(core, deferral, isShared ? occasionId(id, Date.parse(deferral.wake_at)) : undefined);
      deleteFact(core, 'deferrals', id);
    });
    if (error === null) return;
    tx.run('UPDATE deferrals SET retry_at = @retry_at, last_error = @error WHERE id = @id', {
      id,
      retry_at: stamp(now, HOUR),
      error,
    });
    tx.changed('deferrals', id);
    const { repo, work_item_id } = deferral;
    tx.afterCommit(() =>
      report(
        `The deferral of ${work_item_id} in ${repo} could not fire, and is tried again in an hour. ${error}`,
      ),
    );
  });
}

function remind(core: Core, deferral: Deferral, id: string | undefined): void {
  const { name, title, ended } = subjectOf(core, deferral);
  if (ended || (id && wasPosted(core, id))) return;
  const note = [
    `Deferred work is due: ${name}${title ? ` "${preview(title, 120)}"` : ''}.`,
    ...(deferral.note ? [`Note: ${deferral.note}`] : []),
  ].join(' ');
  say(core, composeSignal({ to: addressOf(deferral.repo), verb: 'routing', details: {}, note }), WATCH, id);
}
