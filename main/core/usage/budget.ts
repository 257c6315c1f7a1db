import type { Core } from '../operation/context.ts';
import { DAY, stamp } from '../platform/clock.ts';
import { quotaAt } from './quota.ts';
import { newestRateLimits } from './rate-limits.ts';

/** A repo's allowance for work that nobody asked for. */
export interface Budget {
  repo: string;
  spent: number;
  ceiling: number;
  remaining: number;
  /** Null until the first spend opens the week, and fixes the ceiling. */
  window_start: string | null;
  resets_at: string | null;
}

const WEEK = 7 * DAY;

/** The share of either rate limit from which no work is self-directed. */
export const BURN_RATE_THRESHOLD = 90;

export function ceilingFor(weeklyPct: number | null): number {
  if (weeklyPct === null) return 15;
  return 5 + Math.round((55 * Math.max(0, 100 - weeklyPct)) / 100);
}

/** The week that is running, or else the one that a spend would open now. */
export function budgetOf(core: Core, repo: string): Budget {
  const now = core.clock();
  const running = core.store.get<{ spent: number; ceiling: number; window_start: string }>(
    'SELECT spent, ceiling, window_start FROM autonomy_budget WHERE repo = @repo AND window_start > @lapsed',
    { repo, lapsed: stamp(now, -WEEK) },
  );
  if (running) {
    const resets_at = stamp(new Date(running.window_start), WEEK);
    return { repo, ...running, remaining: running.ceiling - running.spent, resets_at };
  }
  const ceiling = ceilingFor(quotaAt(newestRateLimits(core), now).seven_day?.percent ?? null);
  return { repo, spent: 0, ceiling, window_start: null, remaining: ceiling, resets_at: null };
}

/** Folds one repo's running week into another's, so that merging them frees no budget. Gives the rows it took. */
export function mergeBudgets(core: Core, from: string, to: string): number {
  return core.store.write((tx) => {
    const running = [to, from].map((repo) => budgetOf(core, repo)).filter((budget) => budget.window_start);
    const { changes } = tx.run('DELETE FROM autonomy_budget WHERE repo = @from', { from });
    const [kept] = running;
    if (!kept) return changes;
    const { window_start, ceiling } = kept;
    const spent = Math.min(
      ceiling,
      running.reduce((sum, budget) => sum + budget.spent, 0),
    );
    tx.run('INSERT OR REPLACE INTO autonomy_budget VALUES (@to, @window_start, @spent, @ceiling, @now)', {
      ...{ to, window_start, spent, ceiling },
      now: stamp(core.clock()),
    });
    return changes;
  });
}
