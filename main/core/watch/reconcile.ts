import fs from 'node:fs';
import type { Limits } from '../agents/watch-limits.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { endFamily, isAlive } from '../platform/processes.ts';
import { isLocked } from '../store/lock.ts';
import { type Attempt, attemptFiles, findAttempt, liveAttempts } from './attempts.ts';
import { removeConsole } from './console-place.ts';
import { type Ending, settle } from './settle.ts';

/** A runner that is this far past a deadline hangs. */
const OVERDUE_MS = 10_000;

const isOverdue = ({ clock }: Core, { deadline_at }: Attempt) =>
  deadline_at !== null && deadline_at < stamp(clock(), -OVERDUE_MS);

/**
 * The wakes that no runner sees to: it hangs, was killed, went with the power, or was never started by a
 * daemon that died. The runners of `tended` are known to live, and may not have their lock yet.
 */
export function orphans(core: Core, tended: ReadonlySet<string>): Attempt[] {
  const hasRunner = (id: string) => tended.has(id) || isLocked(attemptFiles(core.config.paths, id).lock);
  return liveAttempts(core).filter((attempt) => isOverdue(core, attempt) || !hasRunner(attempt.id));
}

/** Ends an orphan's agent, if it is still there, and then the wake. Until then the wake keeps its place. */
export async function reconcile(core: Core, orphan: Attempt, limits: Limits): Promise<void> {
  const { id } = orphan;
  // Its runner may yet be starting. Whichever of the two moves it on from `claimed` first has it.
  if (orphan.state === 'claimed')
    return settle(
      core,
      id,
      { cause: 'unstarted', detail: 'The daemon ended as it began this wake.' },
      limits,
      'claimed',
    );

  const { pid, birth, stop, turn, detail, console: socket } = findAttempt(core, id) ?? orphan;
  // With no birth to tell it by, the pid may be another program's by now.
  if (pid && birth && isAlive({ pid, birth })) await endFamily({ pid, birth });
  const lost: Ending = {
    cause: 'errored',
    detail: 'Its runner hung or was killed, or the machine went down.',
  };
  settle(core, id, stop ? { cause: stop, detail } : turn === 'over' ? { cause: 'finished' } : lost, limits);
  if (socket) removeConsole(socket);
  fs.rmSync(attemptFiles(core.config.paths, id).lock, { force: true });
}
