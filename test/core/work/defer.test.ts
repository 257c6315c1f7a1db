import { expect, test } from 'vitest';
import { personaOf } from '../../../main/core/agents/personas.ts';
import { DAY, HOUR } from '../../../main/core/platform/clock.ts';
import { workSection } from '../../../main/core/work/briefing.ts';
import { fireDueDeferrals } from '../../../main/core/work/deferrals.ts';
import { tamper } from '../../support/audit.ts';
import { agent } from '../../support/core.ts';
import { texts } from '../../support/team.ts';
import { API, createWork } from '../../support/work.ts';

function createDeferring() {
  const team = createWork();
  const { core, call, advance } = team;
  const problems = [];
  return {
    ...team,
    problems,
    defer: (item, rest) =>
      call('work.defer', { 'work-item': String(item), repo: 'api', until: '3d', ...rest }),
    deferred: async () => (await call('work.deferred')).map(({ name }) => name),
    /** Lets time pass, and looks twice, as two resident processes would. */
    pass(ms) {
      advance(ms);
      for (const _look of [1, 2]) fireDueDeferrals(core, (problem) => problems.push(problem));
    },
  };
}

test('a deferred issue is passed over until its day, with nothing running to fire it', async () => {
  const { create, defer, call, attempt, refusal, advance, core, card } = createDeferring();
  const next = async () => (await call('work.next', { repo: 'api' }, API))?.number;
  const briefed = () => workSection(core, 'api', personaOf(core, 'api')).length;
  await defer(await create(), { note: 'Upstream' });
  expect((await attempt('work.next', { repo: 'api' }, API)).notices).toEqual([
    expect.stringContaining('deferred'),
  ]);
  expect(await refusal('work.start', { repo: 'api' }, API)).toContain('not deferred');
  expect([await next(), briefed(), (await card(1)).deferral.note]).toEqual([undefined, 0, 'Upstream']);

  advance(3 * DAY + HOUR);
  expect([await next(), briefed(), (await card(1)).deferral]).toEqual([1, 1, null]);
});

test('a deferred issue can be started by its number, and stays deferred', async () => {
  const { create, defer, attempt, on, call } = createDeferring();
  await defer(await create());
  expect(await attempt('work.start', on(1), API)).toMatchObject({
    value: { number: 1 },
    notices: [expect.stringContaining('legion undefer 1')],
  });
  expect(await call('work.next', { repo: 'api' }, API)).toBeNull();
});

test('when due it asks its owner once, unless the issue was closed; deferring again moves the day', async () => {
  const { create, defer, close, pass, pending, deferred } = createDeferring();
  await defer(await create(), { until: 'tomorrow', note: 'Try {the: fix} again' });
  await defer('#1');
  await defer(await create());
  await defer('OPS-7');
  await close(2);
  pass(DAY + HOUR);
  expect([await pending('api'), await deferred()]).toEqual([[], ['api#1', 'api#2', 'OPS-7 in api']]);

  pass(2 * DAY);
  expect(await pending('api')).toMatchObject([
    {
      repo: 'legion-watch',
      text: '@api routing -- Deferred work is due: api#1 "Issue 1". Note: Try {the: fix} again',
    },
    { text: '@api routing -- Deferred work is due: OPS-7 in api.' },
  ]);
  expect(await deferred()).toEqual([]);
});

test('the same number in two repos stays apart', async () => {
  const { defer, call, attempt, refusal, deferred, pass, pending } = createDeferring();
  await defer(42);
  await defer('web#42', { repo: undefined });
  expect(await refusal('work.undefer', { 'work-item': '42' })).toMatch(
    /AmbiguousId: 42 is deferred in api and web/,
  );
  expect(await refusal('work.undefer', { 'work-item': 'web#42', repo: 'api' })).toMatch(/not in api/);
  expect(await attempt('work.undefer', { 'work-item': '42' }, agent('docs'))).toMatchObject({
    value: { repo: null },
    notices: [expect.stringContaining('was not deferred')],
  });
  await call('work.undefer', { 'work-item': '#42' }, API);
  expect(await deferred()).toEqual(['web#42']);
  pass(4 * DAY);
  expect([await pending('api'), texts(await pending('web'))]).toEqual([
    [],
    [expect.stringContaining('web#42')],
  ]);
});

test("a task leaves its recipient's queue until its day, and only the operator defers the operator's", async () => {
  const { call, defer, refusal, pass, card } = createDeferring();
  const { id } = await call('tasks.create', { from: 'api', to: 'operator', text: 'Renew it' }, API);
  const needs = async () => (await call('overview.needsYou')).map(({ kind }) => kind);
  expect(await refusal('work.defer', { 'work-item': id, until: '1w' }, API)).toMatch(/^OperatorOnly/);
  await defer(id, { repo: 'api', until: '2w' });
  expect(await needs()).toEqual(['task']);

  expect(await defer(id.slice(0, 8), { repo: undefined })).toMatchObject({
    work_item_id: id,
    repo: 'operator',
  });
  expect([await needs(), (await card(id)).deferral]).toEqual([[], expect.objectContaining({ note: null })]);
  expect(await refusal('work.undefer', { 'work-item': id }, API)).toMatch(/^OperatorOnly/);
  pass(4 * DAY);
  expect((await needs()).toSorted()).toEqual(['ask', 'task']);
});

test('one that cannot be posted shows why, is tried again an hour later, and blocks no other', async () => {
  const { defer, core, pass, problems, call, pending } = createDeferring();
  await defer(1);
  await defer(2);
  tamper(
    core,
    "CREATE TRIGGER jam BEFORE INSERT ON reflections WHEN new.text LIKE '%#1%' BEGIN SELECT raise(ABORT, 'jammed'); END",
  );
  pass(4 * DAY);
  expect(problems).toEqual([expect.stringMatching(/1 in api could not fire.*jammed/)]);
  expect(await call('work.deferred')).toMatchObject([{ work_item_id: '1', last_error: 'jammed' }]);
  tamper(core, 'DROP TRIGGER jam');
  pass(HOUR);
  expect(texts(await pending('api'))).toEqual([expect.stringContaining('#2'), expect.stringContaining('#1')]);
});

test.each([
  ['today', /not in the future.*tomorrow/],
  ['0d', /not in the future/],
  ['2001-01-01', /not in the future/],
  ['2999-02-30', /not a date.*<N>w, or tomorrow/],
  ['03/04/2999', /day-first or month-first/],
])('--until %s is refused', async (until, why) => {
  const { refusal } = createDeferring();
  expect(await refusal('work.defer', { 'work-item': '1', repo: 'api', until })).toMatch(why);
});
