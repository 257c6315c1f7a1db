import { expect, test } from 'vitest';
import { agent } from '../../support/core.ts';
import { createTeam } from '../../support/hooks.ts';
import { bodyOf, unsure } from '../../support/work.ts';

test('a session starts knowing what it is on, what comes next and its tasks', async () => {
  const { session, call } = createTeam();
  const file = (title, labels) => call('issues.create', { repo: 'api', title, labels });
  await file('Retry webhooks');
  await file('Limit requests');
  await file('Stop the leak', 'critical');
  await call('work.start', { repo: 'api', number: 1 });
  await call('tasks.create', { from: 'web', to: 'api', text: 'Add the depot' });

  const briefing = await session('api').start();
  expect(briefing).toContain('You are on: #1 Retry webhooks');
  expect(briefing).toContain('Next: #3 Stop the leak (priority: critical)');
  expect(briefing).toContain('Task from web: "Add the depot"');
});

test('a new task arrives mid-turn, once', async () => {
  const { session, call } = createTeam();
  const api = session('api');
  await api.start();
  await call('tasks.create', { from: 'web', to: 'api', text: 'Add the depot' });
  expect(await api.work()).toContain('Add the depot');
  expect(await api.work()).not.toContain('Add the depot');
});

test("the operator's decision arrives mid-turn, and holds Stop until the agent has acted", async () => {
  const { session, call } = createTeam();
  const api = session('api');
  const actor = agent('api', api.id);
  await api.start();
  await call('issues.create', { repo: 'api', title: 'Retry webhooks', body: bodyOf('One') }, actor);
  await call('gates.verify', { repo: 'api', issue: 1, verdicts: JSON.stringify([unsure('One')]) }, actor);
  const [{ id }] = await call('approvals.list');
  await call('approvals.approve', { id });

  expect(await api.work()).toContain('It may close now');
  expect(await api.told('Stop')).toContain('The operator approved "One"');
  await call('issues.close', { repo: 'api', number: 1 }, actor);
  expect(await api.told('Stop')).not.toContain('The operator approved');
});
