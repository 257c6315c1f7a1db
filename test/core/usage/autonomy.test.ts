import { expect, test } from 'vitest';
import { fitSections } from '../../../main/core/platform/briefing.ts';
import { DAY, HOUR } from '../../../main/core/platform/clock.ts';
import { autonomySection } from '../../../main/core/usage/briefing.ts';
import { ceilingFor } from '../../../main/core/usage/budget.ts';
import { agent, createCore } from '../../support/core.ts';
import { addRateLimits } from '../../support/usage.ts';

const ASK = { repo: 'api', kind: 'self-accept' };

function governed() {
  const team = createCore();
  const gate = (fields = {}, actor = agent('api')) =>
    team.call('autonomy.gate', { ...ASK, ...fields }, actor);
  const audited = () =>
    team.core.store.all("SELECT actor, outcome FROM audit_log WHERE action = 'autonomy-gate'");
  return { ...team, gate, audited };
}

test.each([
  [null, 15],
  [0, 60],
  [40, 38],
  [50, 33],
  [100, 5],
])('with %s%% of the week used, the ceiling is %d', (percent, ceiling) => {
  expect(ceilingFor(percent)).toBe(ceiling);
});

test('the week runs from the first spend, and keeps the ceiling that it opened with', async () => {
  const { core, call, gate, advance } = governed();
  await call('autonomy.status', { repo: 'api' });
  advance(3 * DAY);
  expect((await gate({ cost: 14 })).budget).toMatchObject({ spent: 14, ceiling: 15, remaining: 1 });
  addRateLimits(core, { seven: [40, 30 * DAY] });
  expect(await gate({ cost: 2 })).toMatchObject({
    allowed: false,
    reason: expect.stringContaining('costs 2'),
  });
  expect((await gate({ kind: 'free-time' })).allowed).toBe(true);
  advance(7 * DAY - HOUR);
  expect(await gate()).toMatchObject({ allowed: false, reason: expect.stringContaining('exhausted') });
  expect((await gate({ repo: 'web' })).allowed).toBe(true);
  advance(HOUR);
  expect((await gate()).budget).toMatchObject({ spent: 1, ceiling: 38 });
});

test.each(['five', 'seven'])(
  '90%% of the %s window shuts the gate until it resets, at no cost',
  async (window) => {
    const { core, gate, advance } = governed();
    addRateLimits(core, { [window]: [90, HOUR] });
    expect(await gate()).toMatchObject({ allowed: false, reason: expect.stringContaining('90% used') });
    advance(2 * HOUR);
    expect(await gate()).toMatchObject({ allowed: true, budget: { spent: 1 } });
  },
);

test('an agent may lower the burn-rate threshold, and only the operator raise it', async () => {
  const { core, gate, attempt, audited } = governed();
  addRateLimits(core, { five: [50, HOUR] });
  expect((await gate({ 'burn-rate-threshold': 50 })).allowed).toBe(false);
  addRateLimits(core, { five: [95, HOUR] });
  const raised = { 'burn-rate-threshold': 99 };
  expect((await attempt('autonomy.gate', { ...ASK, ...raised }, agent('api'))).error.code).toBe(
    'OperatorOnly',
  );
  expect(audited()).toEqual([{ actor: 'agent:api', outcome: 'rejected' }]);
  expect((await gate(raised, { kind: 'operator' })).allowed).toBe(true);
});

test('work that the operator asked for passes a shut gate, spends nothing and is audited', async () => {
  const { core, gate, audited } = governed();
  addRateLimits(core, { five: [100, HOUR] });
  expect(await gate({ operator: true })).toMatchObject({
    allowed: true,
    budget: { spent: 0, window_start: null },
  });
  expect(audited()).toEqual([{ actor: 'agent:api', outcome: 'override' }]);
});

test('the briefing says in one line what is left, or why to wait', async () => {
  const { core, gate } = governed();
  const line = () => fitSections(autonomySection(core, 'api'));
  expect(line()).toMatch(/^\[Legion\] Autonomy: 15 of 15 units left.*legion autonomy gate.*$/);
  await gate({ cost: 15 });
  expect(line()).toMatch(/0 of 15 units left until .* UTC/);
  addRateLimits(core, { five: [93, HOUR] });
  expect(line()).toContain('the 5-hour rate limit is 93% used');
});
