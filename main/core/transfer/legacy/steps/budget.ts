import { addressOf } from '../../../agents/names.ts';
import { DAY, stamp } from '../../../platform/clock.ts';
import { ledgerEntry } from '../ledger.ts';
import { KNOWN, type Step, skipped } from '../step.ts';

interface Week {
  window_start: string;
  spent: number;
}

export const autonomyBudget: Step = {
  table: 'autonomy_budget',
  key: 'repo',
  time: 'window_start',
  writes: ['autonomy_budget'],
  begin: (move) => (row) => {
    const { context } = move;
    const repo = move.repo(row.text('repo'));
    const week = { window_start: row.time('window_start'), spent: row.integer('spent') };
    const { seen, note } = ledgerEntry<Week>(context, 'autonomy_budget', addressOf(row.text('repo')));
    const counted = seen?.window_start === week.window_start ? seen.spent : null;
    if (counted !== null && counted >= week.spent) return KNOWN;

    const here = context.store.get<Week>('SELECT * FROM autonomy_budget WHERE repo = @repo', { repo });
    const isSameWeek = here?.window_start === week.window_start;
    if (here && isSameWeek && counted === null) return KNOWN;
    if (here && !isSameWeek && here.window_start > stamp(new Date(week.window_start), -7 * DAY))
      return skipped('the repo has a week of its own here');
    const params = {
      ...{ repo, ...week, ceiling: row.integer('ceiling'), more: week.spent - (counted ?? 0) },
      updated_at: row.maybeTime('updated_at') ?? week.window_start,
    };
    return {
      is: here ? 'updated' : 'added',
      write(tx) {
        tx.run(
          isSameWeek
            ? 'UPDATE autonomy_budget SET spent = spent + @more, updated_at = max(updated_at, @updated_at) WHERE repo = @repo'
            : 'INSERT OR REPLACE INTO autonomy_budget VALUES (@repo, @window_start, @spent, @ceiling, @updated_at)',
          params,
        );
        note(tx, week);
      },
    };
  },
};
