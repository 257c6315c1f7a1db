import { describe, expect, test } from 'vitest';
import { touchSession } from '../../../main/core/agents/sessions.ts';
import { agent } from '../../support/core.ts';
import { API, bodyOf, createWork, unsure } from '../../support/work.ts';

const WEB = agent('web');

describe('the next item', () => {
  test('is the most urgent and then the oldest, and looking claims nothing', async () => {
    const { create, call, close, card } = createWork();
    for (const labels of ['bug', 'Priority', 'high', 'bug,CRITICAL', 'not-critical'])
      await create({ labels });
    const order = [];
    while (order.length < 5) {
      const item = await call('work.next', { repo: 'api' }, API);
      order.push(`${item.number} ${item.priority}`);
      expect((await card(item.number)).agent).toBeNull();
      await close(item.number);
    }
    expect(order).toEqual(['4 critical', '2 high', '3 high', '1 med', '5 med']);
  });

  test("passes over what is another agent's, blocked or with the operator", async () => {
    const { create, call, attempt, on, verify } = createWork();
    await call('work.start', on(await create()), WEB);
    await call('work.block', on(await create(), { reason: 'Staging is down' }), API);
    await verify(await create({ body: bodyOf('One') }), unsure('One'));
    expect(await attempt('work.next', { repo: 'api' }, API)).toMatchObject({
      value: null,
      notices: [expect.stringMatching(/taken, blocked or with the operator/)],
    });
  });
});

test('a claim is started, blocked, taken up again and released, and each step is audited', async () => {
  const { create, call, card, trail } = createWork();
  const number = await create();
  const after = async (name, input) => {
    await call(name, { repo: 'api', ...input }, API);
    const { column, agent, reason } = await card(number);
    return [column, agent, reason];
  };
  expect(await after('work.start')).toEqual(['in-progress', 'api', null]);
  expect(await after('work.block', { reason: 'No key' })).toEqual(['blocked', 'api', 'No key']);
  expect(await after('work.start', { number })).toEqual(['in-progress', 'api', null]);
  expect(await after('work.release')).toEqual(['open', null, null]);
  expect(trail().slice(1)).toEqual(
    ['start', 'block', 'start', 'release'].map((verb) => `agent:api ${verb}-work success`),
  );
});

test('only the operator takes an issue from its agent', async () => {
  const { create, call, refusal, on, card } = createWork();
  const number = await create();
  await call('work.start', on(number), API);
  expect(await refusal('work.start', on(number), WEB)).toMatch(/#1 is taken: api started it/);
  expect(await refusal('work.release', on(number), WEB)).toMatch(/#1 is api's/);
  expect(await refusal('work.start', on(number, { agent: 'web' }), API)).toMatch(/^OperatorOnly/);
  await call('work.start', on(number, { agent: 'web' }));
  expect((await card(number)).agent).toBe('web');
});

test('a second session of the same agent is refused until the first has ended', async () => {
  const { create, call, refusal, on, session, core } = createWork();
  const number = await create();
  const [first, second] = [session('first', 'api'), session('second', 'api')];
  await call('work.start', on(number), first);
  await call('work.start', on(number), first);
  expect(await refusal('work.start', on(number), second)).toMatch(/is taken/);
  touchSession(core, { id: 'first' }, 'ended');
  expect((await call('work.start', on(number), second)).agent).toBe('api');
});

test('a close ends the claim, and a closed issue cannot be started', async () => {
  const { create, call, refusal, on, close, card } = createWork();
  const number = await create();
  await call('work.start', on(number), API);
  await close(number);
  expect(await refusal('work.start', on(number), API)).toMatch(/#1 is closed/);
  await call('issues.reopen', on(number));
  expect(await card(number)).toMatchObject({ column: 'open', agent: null });
});

describe('of processes that start at once', () => {
  const race = (box, args) =>
    Promise.all(
      Array.from(
        { length: 8 },
        (_, index) =>
          box.start(['work', 'start', '--repo', 'api', ...args], { env: { LEGION_AGENT: `agent-${index}` } })
            .done,
      ),
    );

  test('exactly one gets a named issue', async () => {
    const { box, create } = createWork();
    const results = await race(box, [String(await create())]);
    expect(results.filter(({ code }) => code === 0)).toHaveLength(1);
    expect(results.filter(({ stderr }) => stderr.includes('is taken'))).toHaveLength(7);
  });

  test('no two get the same next issue', async () => {
    const { box, create } = createWork();
    for (let count = 0; count < 5; count++) await create();
    const started = (await race(box, [])).flatMap(({ stdout }) => stdout.match(/#\d/) ?? []);
    expect(started.sort()).toEqual(['#1', '#2', '#3', '#4', '#5']);
  });
});

describe('done', () => {
  test('announces nothing when the gate refuses', async () => {
    const { file, refusal, on, bullpen } = createWork();
    expect(await refusal('work.done', on(await file('One'), { text: 'Retries' }), API)).toMatch(
      /^GateRefused/,
    );
    expect(await bullpen()).toEqual([]);
  });

  test('announces nothing for a closed issue whose criterion is with the operator', async () => {
    const { file, close, verify, refusal, on, bullpen } = createWork();
    const number = await file('One');
    await close(number, { force: true, 'force-reason': 'No time' });
    await verify(number, unsure('One'));
    expect(await refusal('work.done', on(number, { text: 'Retries' }), API)).toMatch(/closed, but not done/);
    expect(await bullpen()).toEqual([]);
  });

  test('closes, posts, and tells those who lately said that they wait', async () => {
    const { create, call, on, post, advance, inbox } = createWork();
    await post('docs', 'Waiting on api');
    advance(25 * 3_600_000);
    await post('web', 'I am Blocked on @API.');
    await post('mobile', 'Blocked on api-gateway');
    const done = await call('work.done', on(await create(), { text: 'Retries' }), API);
    expect(done).toMatchObject({ closed: { how: 'ungated' }, told: ['web'] });
    expect(await inbox('web')).toContainEqual(
      expect.objectContaining({ verb: 'announce', text: expect.stringContaining('api completed: Retries') }),
    );
  });

  test('run twice, it posts once, unless someone has begun to wait since', async () => {
    const { create, call, on, post, advance, bullpen } = createWork();
    await post('web', 'Blocked on api');
    advance(1000);
    const input = on(await create(), { text: 'Retries' });
    const { id } = await call('work.done', input, API);
    const posts = await bullpen();
    expect(await call('work.done', input, API)).toMatchObject({ id, told: [] });
    expect(await bullpen()).toEqual(posts);
    await post('docs', 'Waiting on api');
    expect((await call('work.done', input, API)).told).toEqual(['docs']);
  });

  test('the same words are news again for another issue, or after an hour', async () => {
    const { create, call, on, advance } = createWork();
    const say = async (input) => (await call('work.done', { repo: 'api', text: 'Fixed', ...input }, API)).id;
    const ids = [await say(on(await create())), await say(on(await create())), await say()];
    advance(3_601_000);
    ids.push(await say());
    expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 1, 1, 3]);
  });
});
