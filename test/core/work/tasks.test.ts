import { describe, expect, test } from 'vitest';
import { agent, OPERATOR } from '../../support/core.ts';
import { API, createWork, pass, unsure } from '../../support/work.ts';

const WEB = agent('web');

function createTasks() {
  const work = createWork();
  const ask = async (rest) =>
    (await work.call('tasks.create', { from: 'api', to: 'web', text: 'Drop the cookie', ...rest }, API)).id;
  const step = async (name, id, rest, actor = WEB) =>
    (await work.call(`tasks.${name}`, { id, ...rest }, actor)).status;
  /** An accepted task that comes after `after`. */
  async function accepted(after) {
    const id = await ask({ after });
    await step('accept', id);
    return id;
  }
  const early = (id) => work.refusal('tasks.done', { id }, WEB);
  return { ...work, ask, step, accepted, early };
}

test('a task is accepted, blocked, unblocked and done, and its sender hears what matters', async () => {
  const { ask, step, inbox, trail } = createTasks();
  const id = await ask();
  expect(await step('accept', id)).toBe('accepted');
  expect(await step('block', id, { reason: 'Not deployed' })).toBe('blocked');
  expect(await step('unblock', id)).toBe('accepted');
  expect(await step('done', id, { note: 'Gone' })).toBe('done');
  expect((await inbox('api')).map(({ status }) => status)).toEqual(['blocked', 'done']);
  expect(trail()).toEqual([
    'agent:api create-task success',
    ...['accept', 'block', 'unblock', 'done'].map((verb) => `agent:web ${verb}-task success`),
  ]);
});

test('a step out of order is refused, audited, and names the one to take first', async () => {
  const { ask, step, refusal, trail } = createTasks();
  const id = await ask();
  expect(await refusal('tasks.done', { id }, WEB)).toContain(`legion task accept --id ${id}`);
  expect(trail().at(-1)).toBe('agent:web done-task rejected');
  await step('cancel', id);
  expect(await refusal('tasks.accept', { id }, WEB)).toMatch(/is cancelled/);
});

test('the recipient moves a task, either side cancels it, and a third agent does neither', async () => {
  const { ask, step, refusal } = createTasks();
  const id = await ask();
  expect(await refusal('tasks.accept', { id }, API)).toMatch(/Only web or operator/);
  expect(await refusal('tasks.cancel', { id }, agent('docs'))).toMatch(/Only web or api or operator/);
  expect(await step('cancel', id, {}, API)).toBe('cancelled');
});

test("an agent neither asks as the operator nor finishes the operator's task", async () => {
  const { ask, refusal, call } = createTasks();
  expect(await refusal('tasks.create', { from: 'operator', to: 'web', text: 'Obey' }, API)).toMatch(
    /^OperatorOnly/,
  );
  const id = await ask({ to: 'operator' });
  expect(await call('overview.needsYou')).toMatchObject([{ kind: 'task', id }]);
  expect(await refusal('tasks.accept', { id }, agent(null))).toMatch(/Only operator/);
});

test('a list has the unfinished and urgent first, for either side', async () => {
  const { ask, step, call } = createTasks();
  const [ended, low, high] = [
    await ask({ priority: 'high' }),
    await ask({ priority: 'low' }),
    await ask({ priority: 'high' }),
  ];
  await step('cancel', ended);
  const list = async (input) => (await call('tasks.list', input)).map(({ id }) => id);
  expect(await list({ repo: 'web' })).toEqual([high, low, ended]);
  expect(await list({ repo: 'api', from: true, open: true })).toEqual([high, low]);
  expect(await list({ repo: 'api' })).toEqual([]);
});

describe('--after', () => {
  test('holds a task until the other is done, and a cancelled one does not count', async () => {
    const { accepted, early, step } = createTasks();
    const [first, dropped] = [await accepted(), await accepted()];
    const [id, stuck] = [await accepted(first), await accepted(dropped)];
    expect(await early(id)).toMatch(new RegExp(`GateRefused[^]*task ${first} is accepted`));
    await step('done', first);
    await step('cancel', dropped);
    expect(await step('done', id)).toBe('done');
    expect(await early(stuck)).toMatch(/is cancelled/);
  });

  test("holds it until an issue's gate is clean", async () => {
    const { file, accepted, early, verify, approve, step } = createTasks();
    const number = await file('One');
    const id = await accepted(`api#${number}`);
    await verify(number, unsure('One'));
    expect(await early(id)).toMatch(/api#1 has no clean verify/);
    await approve();
    expect(await step('done', id)).toBe('done');
  });

  test("is not met by an agent's forced close, and is by the operator's", async () => {
    const { file, accepted, early, close, step } = createTasks();
    const force = { force: true, 'force-reason': 'No time' };
    const [byAgent, byOperator] = [await file('One'), await file('One')];
    await close(byAgent, force);
    await close(byOperator, force, OPERATOR);
    expect(await early(await accepted(`api#${byAgent}`))).toMatch(/forced shut by an agent/);
    expect(await step('done', await accepted(`api#${byOperator}`))).toBe('done');
  });

  test('is unmet again when the issue is reopened', async () => {
    const { file, accepted, early, verify, close, call, on } = createTasks();
    const number = await file('One');
    await verify(number, pass('One'));
    await close(number);
    await call('issues.reopen', on(number));
    expect(await early(await accepted(`api#${number}`))).toMatch(/no clean verify/);
  });

  test.each(['api#9', '0199aaaa-0000'])(
    'refuses %s, which does not exist, and stores no task',
    async (after) => {
      const { refusal, call } = createTasks();
      expect(await refusal('tasks.create', { from: 'api', to: 'web', text: 'Do', after }, API)).toMatch(
        /NotFound/,
      );
      expect(await call('tasks.list', { repo: 'web' })).toEqual([]);
    },
  );
});
