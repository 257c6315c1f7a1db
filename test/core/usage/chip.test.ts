import { expect, test } from 'vitest';
import { chipOf } from '../../../main/core/usage/chip.ts';
import { effectiveTokens, NO_TOKENS } from '../../../main/core/usage/tokens.ts';

const tailOf = (replay, max_error_bytes = 0) => ({
  last_assistant: { ...NO_TOKENS, output_tokens: 9999, cache_read_tokens: replay, model: null },
  real_turns: 3,
  max_error_bytes,
});
const MONDAY = Date.parse('2026-05-11T09:00:00Z') / 1000;

test.each([
  [950, '🟢 [3] 950 next turn'],
  [199_000, '🟢 [3] 199K next turn'],
  [200_000, '🟡 [3] 200K next turn · /log after task'],
  [500_000, '🔴 [3] 500K next turn · /log now'],
  [999_999, '🔴 [3] 1.0M next turn · /log now'],
  [1_200_000, '🔴 [3] 1.2M next turn · /log before next msg'],
])('a context of %d tokens gives %s', (replay, chip) => {
  expect(chipOf(tailOf(replay), null, '/log')).toBe(chip);
});

test.each([
  [2048, 74.9, 59.9, ''],
  [2049, null, null, ' · ⚠ 2KB err'],
  [0, 75, 60, ' · ⚠ 75%·5h→14:30 · ⚠ 60%·wk→Mon 09:00'],
  [0, 89, 85, ' · ⚠ 89%·5h→14:30 · 🚨 85%·wk→Mon 09:00'],
  [5120, 90, 84, ' · ⚠ 5KB err · 🚨 90%·5h→14:30 · ⚠ 84%·wk→Mon 09:00'],
])('an error of %d bytes and limits at %s and %s add "%s"', (bytes, five, seven, suffix) => {
  const figures = {
    five_hour_pct: five,
    five_hour_resets_at: MONDAY + 5.5 * 3600,
    seven_day_pct: seven,
    seven_day_resets_at: MONDAY,
  };
  expect(chipOf(tailOf(10, bytes), figures, '/log')).toBe(`🟢 [3] 10 next turn${suffix}`);
});

test('cached tokens count by their price', () => {
  const tokens = { input_tokens: 100, output_tokens: 20, cache_write_tokens: 200, cache_read_tokens: 305 };
  expect(effectiveTokens(tokens)).toBe(401);
});
