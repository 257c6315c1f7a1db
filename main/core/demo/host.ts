import type { Core } from '../operation/context.ts';
import { DAY, HOUR, MINUTE } from '../platform/clock.ts';
import { sampleOf, storeHealth } from '../usage/health.ts';
import { percentOf, type Reading, tenths } from '../usage/pressure.ts';
import { recordRateLimits } from '../usage/rate-limits.ts';
import { recordTurn } from '../usage/turns.ts';

const GIB = 2 ** 30;
const POLL_MS = 5000;

/** The last hour of the sample team's machine. No operation writes samples, so these go where the samplers' do. */
export function seedHost(at: (ago: number) => Core): void {
  const epoch = (ms: number) => Math.round((at(0).clock().getTime() + ms) / 1000);
  at(0).store.write(() => {
    for (let ago = HOUR; ago >= 0; ago -= POLL_MS) {
      const reading = sampleReading(ago / MINUTE);
      storeHealth(at(ago), sampleOf(at(ago), reading, reading.mem_used_bytes > 14 * GIB ? 4 : 2));
    }
    for (let step = 0; step <= 12; step++) {
      const core = at(HOUR - step * 5 * MINUTE);
      const session = { session_id: 'demo-api', model: 'claude-opus-5-6' };
      recordRateLimits(core, {
        ...session,
        five_hour_pct: 18 + 2 * step,
        five_hour_resets_at: epoch(2 * HOUR),
        seven_day_pct: 34 + step / 4,
        seven_day_resets_at: epoch(3 * DAY),
      });
      recordTurn(core, {
        ...session,
        turn_index: step + 1,
        input_tokens: 12,
        output_tokens: 900,
        cache_write_tokens: 6000,
        cache_read_tokens: 30_000 + 6000 * step,
        error_bytes: 0,
      });
    }
  });
}

/** A quiet machine, but for a test run that peaked 25 minutes ago. */
export function sampleReading(minutesAgo: number): Reading {
  const testRun = Math.exp(-(((minutesAgo - 25) / 4) ** 2));
  const cpu = tenths(22 + 8 * Math.sin(minutesAgo * 3) + 62 * testRun);
  const used = Math.round((12 + 7 * testRun) * GIB);
  return {
    cpu_usage_pct: cpu,
    cpu_core_count: 8,
    load_avg_1: tenths(cpu * 0.08),
    load_avg_5: tenths(1.8 + 3 * testRun),
    load_avg_15: tenths(1.8 + testRun),
    mem_total_bytes: 32 * GIB,
    mem_used_bytes: used,
    mem_usage_pct: percentOf(used, 32 * GIB),
    swap_total_bytes: 4 * GIB,
    swap_used_bytes: 0,
    cpu_temp_celsius: tenths(48 + 28 * testRun),
  };
}
