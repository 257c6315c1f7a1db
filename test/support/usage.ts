import { sampleOf, storeHealth } from '../../main/core/usage/health.ts';
import { recordRateLimits } from '../../main/core/usage/rate-limits.ts';

export const IDLE = {
  cpu_usage_pct: 0,
  cpu_core_count: 2,
  load_avg_1: 0,
  load_avg_5: 0,
  load_avg_15: 0,
  mem_total_bytes: 1000,
  mem_used_bytes: 0,
  mem_usage_pct: 0,
  swap_total_bytes: 0,
  swap_used_bytes: 0,
  cpu_temp_celsius: null,
};

/** Stores a health sample whose pressure is `cpu`. */
export function addHealth(core, cpu, fields = {}) {
  storeHealth(core, { ...sampleOf(core, { ...IDLE, cpu_usage_pct: cpu }, 0), ...fields });
}

/** Stores rate limits. A window is its percent, and then the milliseconds until it resets, if that is known. */
export function addRateLimits(core, { five = [], seven = [], host = undefined }) {
  const epoch = (ms) => (ms === undefined ? null : Math.round((core.clock().getTime() + ms) / 1000));
  const figures = {
    five_hour_pct: five[0] ?? null,
    five_hour_resets_at: epoch(five[1]),
    seven_day_pct: seven[0] ?? null,
    seven_day_resets_at: epoch(seven[1]),
  };
  return recordRateLimits(core, { ...figures, session_id: 'session', model: null }, host);
}

export const usageOf = (replay) => ({
  input_tokens: 0,
  output_tokens: 20,
  cache_creation_input_tokens: 0,
  cache_read_input_tokens: replay,
});
export const prompted = (content, fields = {}) => ({ type: 'user', message: { content }, ...fields });
export const replied = (replay, fields = {}) => ({
  type: 'assistant',
  message: { id: 'msg_1', model: 'claude-opus-5-6', usage: usageOf(replay) },
  ...fields,
});
export const jsonLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
