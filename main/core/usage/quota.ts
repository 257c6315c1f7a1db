import type { Core } from '../operation/context.ts';
import { DAY, HOUR } from '../platform/clock.ts';
import { type Figures, newestRateLimits } from './rate-limits.ts';

export interface QuotaWindow {
  window: '5-hour' | '7-day';
  percent: number;
  resets_at: string | null;
}

export interface Quota {
  five_hour: QuotaWindow | null;
  seven_day: QuotaWindow | null;
}

type Sampled = Figures & { sampled_at: string };

const LENGTH_MS = { '5-hour': 5 * HOUR, '7-day': 7 * DAY };

/** What a sample says of now. No sample comes while nothing runs, so a window that has ended counts as unspent. */
export function quotaAt(sample: Sampled | undefined, now: Date): Quota {
  if (!sample) return { five_hour: null, seven_day: null };
  const standing = (window: QuotaWindow['window'], percent: number | null, resets: number | null) => {
    if (percent === null) return null;
    const stated = {
      window,
      percent,
      resets_at: resets === null ? null : new Date(resets * 1000).toISOString(),
    };
    return endOf(stated, sample) > now.getTime() ? stated : { window, percent: 0, resets_at: null };
  };
  return {
    five_hour: standing('5-hour', sample.five_hour_pct, sample.five_hour_resets_at),
    seven_day: standing('7-day', sample.seven_day_pct, sample.seven_day_resets_at),
  };
}

/** This host's window that is used up to `thresholdPct` or beyond. Of two, the one that ends later. */
export function spentQuota(core: Core, thresholdPct: number): QuotaWindow | null {
  const sample = newestRateLimits(core);
  if (!sample) return null;
  const { five_hour, seven_day } = quotaAt(sample, core.clock());
  const spent = [five_hour, seven_day].flatMap((one) => (one && one.percent >= thresholdPct ? [one] : []));
  return spent.sort((one, other) => endOf(other, sample) - endOf(one, sample))[0] ?? null;
}

function endOf({ window, resets_at }: QuotaWindow, { sampled_at }: Sampled): number {
  return resets_at ? Date.parse(resets_at) : Date.parse(sampled_at) + LENGTH_MS[window];
}
