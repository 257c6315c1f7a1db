import { stamp } from '../../../platform/clock.ts';
import { firstRun } from '../../../schedules/next-run.ts';
import { parseTiming, timingText, UTC } from '../../../schedules/timing.ts';
import type { Step } from '../step.ts';
import { decideEditable } from './editable.ts';

export const schedules: Step = {
  table: 'schedules',
  key: 'id',
  time: 'created_at',
  writes: ['schedules'],
  begin: (move) => (row) => {
    const [name, repo] = [row.text('name'), row.text('repo')];
    const [cron, command] = [row.text('cron'), row.text('command')];
    const [start, end] = [row.maybe('active_start'), row.maybe('active_end')];
    const enabled = row.maybeInteger('enabled') === 0 ? 0 : 1;
    return decideEditable(move, row, {
      table: 'schedules',
      id: row.text('id').toLowerCase(),
      content: [name, cron, command, repo, start, end, enabled],
      columns(isNew) {
        // A window with one end had no effect there.
        const timing = parseTiming({ cron, tz: UTC, active_start: end && start, active_end: start && end });
        const now = move.context.clock();
        const due = row.maybeTime('next_run') ?? '';
        // Runs that were missed before the move are not made up for.
        const next = due > stamp(now) ? due : stamp(new Date(firstRun(timing, now.getTime())));
        return {
          ...{ name: move.mask(name), repo: move.repo(repo), command: move.mask(command), enabled },
          ...timingText(timing),
          next_run: enabled ? next : null,
          ...(isNew && { last_run: row.maybeTime('last_run') }),
        };
      },
    });
  },
};
