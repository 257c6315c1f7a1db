import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { localSource } from '../../../main/core/sources/local.ts';
import { OPERATOR } from '../../support/core.ts';
import { forAll } from '../../support/property.ts';
import { API, bodyOf, createWork, fail, pass, unsure } from '../../support/work.ts';

const FORCE = { force: true, 'force-reason': 'No time' };

/** An issue whose second criterion waits for the operator. */
async function routed() {
  const work = createWork();
  const number = await work.file('One', 'Two');
  await work.verify(number, pass('One'), unsure('Two'));
  return { ...work, number };
}

test.each([
  ['an uncertain verdict', unsure('One'), 'uncertain'],
  ['a pass with no evidence', { criterion: 'One', verdict: 'pass' }, 'no-evidence'],
  ['a pass whose evidence is invisible', pass('One', ' \u200b\n'), 'no-evidence'],
])('%s goes to the operator', async (_name, verdict, why) => {
  const { file, verify, waiting, closeRefusal } = createWork();
  const number = await file('One');
  expect(await verify(number, verdict)).toBe('routed');
  expect(await waiting()).toMatchObject([{ repo: 'api', number, criterion: 'One', why }]);
  expect(await closeRefusal(number)).toMatch(/the operator has yet to decide/);
});

describe('a decision', () => {
  test('that approves the last criterion records the clean gate', async () => {
    const { file, verify, approve, close, closeRefusal } = createWork();
    const number = await file('One', 'Two');
    await verify(number, unsure('One'), unsure('Two'));
    expect((await approve()).clean).toBe(false);
    expect(await closeRefusal(number)).toMatch(/"Two"/);
    expect((await approve()).clean).toBe(true);
    expect(await close(number)).toBe('verified');
  });

  test('does not outweigh a fail beside it, and is not asked for again when that is mended', async () => {
    const { file, verify, approve, waiting } = createWork();
    const number = await file('One', 'Two');
    await verify(number, fail('One'), unsure('Two'));
    expect((await approve()).clean).toBe(false);
    expect(await verify(number, pass('One'), unsure('Two'))).toBe('clean');
    expect(await waiting()).toEqual([]);
  });

  test('does not cover a criterion that was added while it waited', async () => {
    const { number, edit, approve, closeRefusal } = await routed();
    await edit(number, bodyOf('One', 'Two', 'Three'));
    expect((await approve()).clean).toBe(false);
    expect(await closeRefusal(number)).toMatch(/have changed/);
  });

  test('counts for one close only', async () => {
    const { number, approve, close, call, on, verify } = await routed();
    await approve();
    await close(number);
    await call('issues.reopen', on(number));
    expect(await verify(number, pass('One'), unsure('Two'))).toBe('routed');
  });

  test.each([
    ['approve', 'approved', /It may close now/],
    ['reject', 'rejected', /verify .* again/],
  ])('to %s is audited, and is an ask that the agent settles by acting', async (action, status, next) => {
    const work = await routed();
    await work[action]('I tried it');
    expect(work.trail().at(-1)).toBe(`operator ${action} success`);
    const [ask] = await work.pending('api');
    expect(ask).toMatchObject({ repo: 'operator', verb: 'decision', status });
    expect(ask.text).toMatch(/Reason: I tried it/);
    expect(ask.text).toMatch(next);
    await work.verify(work.number, pass('One'), unsure('Two'));
    expect(await work.pending('api')).toEqual([]);
  });

  test('is made once, and not on evidence that a later verdict replaced', async () => {
    const { number, waiting, verify, approve, refusal } = await routed();
    const [first] = await waiting();
    await verify(number, pass('One'), unsure('Two', 'Other evidence'));
    expect(await refusal('approvals.approve', { id: first.id })).toMatch(/replaced by a later verdict/);
    const { id } = await approve();
    expect(await refusal('approvals.reject', { id, reason: 'No' })).toMatch(/already approved/);
  });

  test('takes a prefix of the id, and names both when two share it', async () => {
    const { file, verify, waiting, refusal, call } = createWork();
    await verify(await file('One', 'Two'), unsure('One'), unsure('Two'));
    const [one, two] = await waiting();
    const ambiguous = await refusal('approvals.approve', { id: one.id.slice(0, 6) });
    expect(ambiguous).toContain(one.id);
    expect(ambiguous).toContain(two.id);
    expect((await call('approvals.approve', { id: two.id.slice(0, -1) })).criterion).toBe('Two');
  });
});

test('the same verdicts again ask the operator once', async () => {
  const { number, waiting, verify } = await routed();
  const before = await waiting();
  await verify(number, pass('One'), unsure('Two'));
  expect(await waiting()).toEqual(before);
});

describe.each(['routed', 'rejected'])('with a %s criterion', (state) => {
  async function held() {
    const work = await routed();
    if (state === 'rejected') await work.reject();
    return work;
  }

  test('an agent cannot force the close, and the attempt is audited', async () => {
    const { number, closeRefusal, refusal, on, trail } = await held();
    expect(await closeRefusal(number, FORCE)).toMatch(/^OperatorOnly/);
    expect(trail().at(-1)).toBe('agent:api close-issue rejected');
    expect(await refusal('work.done', on(number, { ...FORCE, text: 'Done' }), API)).toMatch(/^OperatorOnly/);
    expect(await refusal('board.move', { id: `api#${number}`, to: 'done' }, API)).toMatch(/^GateRefused/);
  });

  test.each([
    ['removing it', bodyOf('One')],
    ['rewording it', bodyOf('One', 'Two, roughly')],
    ['renaming the heading', '## Notes\n- One\n- Two'],
    ['fencing the list', `\`\`\`\n${bodyOf('One', 'Two')}`],
  ])('an agent cannot get round it by %s', async (_name, body) => {
    const { number, refusal, on, call } = await held();
    expect(await refusal('issues.edit', on(number, { body }), API)).toMatch(/^OperatorOnly.*"Two"/);
    expect((await call('issues.view', on(number))).body).toBe(bodyOf('One', 'Two'));
  });

  test('a new pass goes back to the operator, even by way of a fail', async () => {
    const { number, verify, waiting, closeRefusal } = await held();
    await verify(number, pass('One'), fail('Two'));
    expect(await closeRefusal(number, FORCE)).toMatch(/^OperatorOnly/);
    expect(await verify(number, pass('One'), pass('Two'))).toBe('routed');
    expect(await waiting()).toMatchObject([{ criterion: 'Two', why: 'passed-again' }]);
  });

  test('its removal behind the back of Legion leaves the gate shut until the operator agrees', async () => {
    const { number, core, verify, approve, close, closeRefusal } = await held();
    const edit = { kind: 'edit', number, body: bodyOf('One') };
    await localSource({ ...core, actor: API }, 'api').apply(edit, { check() {}, done() {} });
    expect(await closeRefusal(number, FORCE)).toMatch(/^OperatorOnly/);
    expect(await verify(number, pass('One'))).toBe('routed');
    await approve();
    expect(await close(number)).toBe('verified');
  });

  test('the operator may force the close, which empties the queue', async () => {
    const { number, close, waiting, trail } = await held();
    expect(await close(number, FORCE, OPERATOR)).toBe('forced');
    expect(await waiting()).toEqual([]);
    expect(trail().at(-1)).toBe('operator close-issue override');
  });

  test('the operator may edit it out', async () => {
    const { number, edit, waiting, verify } = await held();
    await edit(number, bodyOf('One'), OPERATOR);
    expect(await waiting()).toEqual([]);
    expect(await verify(number, pass('One'))).toBe('clean');
  });
});

test.each(['approve', 'reject'])('an agent cannot %s, and the attempt is audited', async (action) => {
  const { waiting, refusal, trail } = await routed();
  const [{ id }] = await waiting();
  expect(await refusal(`approvals.${action}`, { id, reason: 'Trust me' }, API)).toMatch(/^OperatorOnly/);
  expect(trail().at(-1)).toBe(`agent:api ${action} rejected`);
  expect(await waiting()).toHaveLength(1);
});

test('no sequence of calls by an agent closes an issue with a held criterion', async () => {
  const { file, verify, attempt, call, on } = createWork();
  const texts = fc.subarray(['One', 'Two', 'two.', 'Three']);
  const verdicts = fc.array(fc.constantFrom(pass, fail, unsure), { minLength: 4, maxLength: 4 });
  const step = fc.oneof(
    texts.map((criteria) => async (number) => ['issues.edit', on(number, { body: bodyOf(...criteria) })]),
    verdicts.map((kinds) => async (issue) => {
      const { criteria } = await call('gates.criteria', on(issue));
      const given = criteria.map(({ id }, index) => kinds[index % 4](id));
      return ['gates.verify', { repo: 'api', issue, verdicts: JSON.stringify(given) }];
    }),
    fc.constantFrom({}, FORCE).map((rest) => async (number) => ['issues.close', on(number, rest)]),
  );
  await forAll(fc.tuple(fc.boolean(), fc.array(step, { maxLength: 8 })), async ([isRejected, steps]) => {
    const number = await file('One', 'Two');
    await verify(number, pass('One'), unsure('Two'));
    if (isRejected) {
      const { id } = (await call('approvals.list')).at(-1);
      await call('approvals.reject', { id, reason: 'Show it' });
    }
    for (const next of steps) await attempt(...(await next(number)), API);
    await attempt('issues.close', on(number, FORCE), API);
    expect((await call('issues.view', on(number))).state).toBe('open');
  });
});
