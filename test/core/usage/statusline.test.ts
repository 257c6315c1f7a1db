import fs from 'node:fs';
import { expect, test } from 'vitest';
import { spentQuota } from '../../../main/core/usage/quota.ts';
import { newestRateLimits } from '../../../main/core/usage/rate-limits.ts';
import { parseReport } from '../../../main/core/usage/report.ts';
import { statusChip } from '../../../main/core/usage/statusline.ts';
import { newestTurn } from '../../../main/core/usage/turns.ts';
import { createCore } from '../../support/core.ts';
import { jsonLines, prompted, replied, usageOf } from '../../support/usage.ts';

function session(env = {}) {
  const team = createCore({ env });
  const transcript = team.box.write('session.jsonl', '');
  const tick = (fields = {}) => {
    const payload = { session_id: 'one', transcript_path: transcript, model: { id: 'opus' }, ...fields };
    return statusChip(team.core, parseReport(JSON.stringify(payload)), (error) => expect.fail(String(error)));
  };
  return { ...team, tick, add: (...records) => fs.appendFileSync(transcript, jsonLines(...records)) };
}
const limits = (used_percentage) => ({ rate_limits: { five_hour: { used_percentage } } });

test('for ten seconds the chip is repeated and nothing is sampled', () => {
  const { core, tick, add, advance } = session();
  add(prompted('Go.'), replied(1000));
  expect(tick(limits(10))).toBe('🟢 [1] 1K next turn');
  add(prompted('More.'), replied(2000));
  expect(tick(limits(80))).toBe('🟢 [1] 1K next turn');
  expect(newestRateLimits(core).five_hour_pct).toBe(10);
  advance(10_000);
  expect(tick(limits(80))).toBe('🟢 [2] 2K next turn · ⚠ 80%·5h');
  expect(newestRateLimits(core).five_hour_pct).toBe(80);
});

test('a session that has just opened gives its model, and its first reply is not lost to the cache', () => {
  const { core, tick } = session();
  expect(tick()).toBe('🟢 [0] 0 next turn');
  expect(newestTurn(core, 'one').model).toBe('opus');
  expect(tick({ context_window: { current_usage: usageOf(600) } })).toBe('🟢 [0] 600 next turn');
  expect(newestRateLimits(core)).toBeUndefined();
});

test('a turn is stored once, and again when the model changes', () => {
  const { core, tick, add, advance } = session();
  add(prompted('Go.'), replied(1000), replied(1000));
  for (const id of ['opus', 'opus', 'sonnet']) {
    tick({ model: { id } });
    advance(10_000);
  }
  expect(core.store.all('SELECT model, effective_tokens FROM usage_samples ORDER BY seq')).toEqual([
    { model: 'opus', effective_tokens: 120 },
    { model: 'sonnet', effective_tokens: 120 },
  ]);
});

test("an idle session's old limits do not hide that another has spent the quota", () => {
  const { core, tick, advance } = session();
  tick(limits(40));
  tick({ session_id: 'busy', ...limits(100) });
  advance(10_000);
  tick(limits(40));
  expect(spentQuota(core, 99)).toMatchObject({ percent: 100 });
  advance(10_000);
  tick(limits(2));
  expect(spentQuota(core, 99)).toBeNull();
});

test('LEGION_STATUSLINE_ACTION names what the chip suggests', () => {
  const { tick, add } = session({ LEGION_STATUSLINE_ACTION: '/legion:checkpoint' });
  add(replied(600_000));
  expect(tick()).toBe('🔴 [0] 600K next turn · /legion:checkpoint now');
});

test('figures that make no sense are left out or held to their range', () => {
  const rate_limits = {
    five_hour: { used_percentage: 250, resets_at: 1e18 },
    seven_day: { used_percentage: '9' },
  };
  expect(parseReport(JSON.stringify({ session_id: 'one', rate_limits })).figures).toEqual({
    five_hour_pct: 100,
    five_hour_resets_at: null,
    seven_day_pct: null,
    seven_day_resets_at: null,
  });
});
