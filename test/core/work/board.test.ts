import { describe, expect, test } from 'vitest';
import { localSource } from '../../../main/core/sources/local.ts';
import { API, createWork, fail, pass, unsure } from '../../support/work.ts';

test("a card's column follows its facts", async () => {
  const { file, call, on, verify, reject, approve, close, card } = createWork();
  const number = await file('One');
  const steps = [
    ['open', async () => {}],
    ['in-progress', () => call('work.start', on(number), API)],
    ['in-review', () => verify(number, fail('One'))],
    ['blocked', () => call('work.block', on(number, { reason: 'No key' }), API)],
    ['needs-you', () => verify(number, unsure('One'))],
    ['blocked', () => reject()],
    ['in-review', () => call('work.start', on(number), API)],
    ['needs-you', () => verify(number, pass('One'))],
    ['in-review', () => approve()],
    ['done', () => close(number)],
    ['open', () => call('issues.reopen', on(number))],
  ];
  for (const [column, step] of steps) {
    await step();
    expect((await card(number)).column).toBe(column);
  }
});

test('an issue closed outside its gate is flagged, also after an earlier close that passed', async () => {
  const { file, core, card, verify, close, call, on, advance } = createWork();
  const closeAtSource = (number) =>
    localSource({ ...core, actor: API }, 'api').apply({ kind: 'close', number }, { check() {}, done() {} });
  const [unverified, verified, again] = [await file('One'), await file('One'), await file('One')];
  await verify(verified, pass('One'));
  await verify(again, pass('One'));
  await close(again);
  await call('issues.reopen', on(again));
  advance(1000);
  for (const number of [unverified, verified, again]) await closeAtSource(number);
  expect((await card(unverified)).ending).toBe('outside');
  expect((await card(verified)).ending).toBe('verified');
  expect((await card(again)).ending).toBe('outside');

  await call('issues.reopen', on(verified));
  expect(await card(verified)).toMatchObject({ column: 'open', gate: 'stale' });
});

test('the board spans repos, and drops what ended over two weeks ago', async () => {
  const { create, close, call, advance } = createWork();
  await close(await create());
  advance(15 * 86_400_000);
  await close(await create());
  await create({ repo: 'web' });
  await create({ labels: 'critical' });
  const ids = async (input) => (await call('board.cards', input)).cards.map(({ id }) => id);
  expect(await ids()).toEqual(['api#3', 'web#1', 'api#2']);
  expect(await ids({ repo: 'web' })).toEqual(['web#1']);
});

describe('moving a card', () => {
  test('performs the real operations, as the operator', async () => {
    const { create, call, trail } = createWork();
    const id = `api#${await create()}`;
    for (const to of ['in-progress', 'blocked', 'open', 'done', 'in-progress'])
      expect((await call('board.move', { id, to, reason: 'No key' })).column).toBe(to);
    expect(trail().slice(1)).toEqual(
      ['start-work', 'block-work', 'release-work', 'close-issue', 'reopen-issue', 'start-work'].map(
        (action) => `operator ${action} success`,
      ),
    );
  });

  test.each([
    ['done', /no verify verdict/],
    ['in-review', /once it has verdicts or a pull request/],
    ['needs-you', /Only a verdict sends it there/],
  ])('to %s without the facts explains itself, and is audited', async (to, why) => {
    const { file, refusal, card, trail } = createWork();
    const number = await file('One');
    expect(await refusal('board.move', { id: `api#${number}`, to })).toMatch(why);
    expect((await card(number)).column).toBe('open');
    expect(trail().at(-1)).toMatch(/rejected$/);
  });

  test('leaves a task as it was when what it comes after is not cleared', async () => {
    const { file, call, refusal, card, verify } = createWork();
    const number = await file('One');
    const { id } = await call('tasks.create', {
      from: 'web',
      to: 'api',
      text: 'Ship',
      after: String(number),
    });
    expect(await refusal('board.move', { id, to: 'done' })).toMatch(/api#1 has no clean verify/);
    expect((await card(id)).status).toBe('pending');
    await verify(number, pass('One'));
    expect((await call('board.move', { id, to: 'done' })).status).toBe('done');
  });
});
