import { describe, expect, test } from 'vitest';
import { API, bodyOf, createWork, fail, pass } from '../../support/work.ts';

describe('the close', () => {
  test('is refused until every criterion has passed, and each refusal says what to do', async () => {
    const { file, verify, close, closeRefusal, trail } = createWork();
    const number = await file('One', 'Two');
    expect(await closeRefusal(number)).toMatch(/GateRefused.*`legion verify --repo api --issue 1`/);
    expect(await verify(number, pass('One'), fail('Two'))).toBe('failed');
    expect(await closeRefusal(number)).toMatch(/Resolve the failing or uncertain criteria first/);
    expect(await verify(number, pass('Two'), pass('One'))).toBe('clean');
    expect(await close(number)).toBe('verified');
    expect(trail()).toEqual([
      'agent:api create-issue success',
      'agent:api close-issue rejected',
      'agent:api verify failure',
      'agent:api close-issue rejected',
      'agent:api verify success',
      'agent:api close-issue success',
    ]);
  });

  test('reads the last verify, so a later fail undoes a clean one', async () => {
    const { file, verify, closeRefusal } = createWork();
    const number = await file('One');
    await verify(number, pass('One'));
    await verify(number, fail('One'));
    expect(await closeRefusal(number)).toMatch(/not clean/);
  });

  test("is not opened by the verdicts on another repo's issue of the same number", async () => {
    const { file, verify, create, refusal } = createWork();
    await verify(await file('One'), pass('One'));
    const number = await create({ repo: 'web', body: bodyOf('One') });
    expect(await refusal('issues.close', { repo: 'web', number })).toMatch(/no verify verdict/);
  });

  test('is ungated with no criteria, and shut when they cannot be read', async () => {
    const { create, close, closeRefusal, verifyRefusal } = createWork();
    expect(await close(await create({ body: 'A chore' }))).toBe('ungated');
    const number = await create({ body: '## Acceptance criteria\nIt is fast.' });
    expect(await closeRefusal(number)).toMatch(/cannot be read, so the gate stays shut/);
    expect(await verifyRefusal(number, pass('It is fast'))).toMatch(/no list follows/);
  });

  test('is forced only with a reason, and the outcome in the audit log says so', async () => {
    const { file, close, closeRefusal, trail, card } = createWork();
    const number = await file('One');
    expect(await closeRefusal(number, { force: true })).toMatch(/Usage: --force needs --force-reason/);
    expect(await close(number, { force: true, 'force-reason': 'Superseded' })).toBe('forced');
    expect(trail().at(-1)).toBe('agent:api close-issue override');
    expect(await card(number)).toMatchObject({ ending: 'forced', closure: { reason: 'Superseded' } });
  });

  test('needs a new verify once the issue is reopened', async () => {
    const { file, verify, close, closeRefusal, call, on } = createWork();
    const number = await file('One');
    await verify(number, pass('One'));
    await close(number);
    await call('issues.reopen', on(number));
    expect(await closeRefusal(number)).toMatch(/reopened since its last verify/);
    await verify(number, pass('One'));
    expect(await close(number)).toBe('verified');
  });
});

describe('a verdict is bound to the criteria that it judged', () => {
  test.each([
    ['adding one', bodyOf('One', 'Two', 'Three')],
    ['rewording one', bodyOf('One', 'Two, twice')],
    ['removing one', bodyOf('One')],
    ['removing all', 'Why.'],
  ])('%s makes it stale', async (_name, body) => {
    const { file, verify, edit, closeRefusal } = createWork();
    const number = await file('One', 'Two');
    await verify(number, pass('One'), pass('Two'));
    await edit(number, body);
    expect(await closeRefusal(number)).toMatch(/have changed since its last verify/);
  });

  test('ticking boxes, reordering and editing the prose do not', async () => {
    const { file, verify, edit, close } = createWork();
    const number = await file('One', 'Two');
    await verify(number, pass('One'), pass('Two'));
    await edit(number, 'Other words.\r\n## Done when\r\n* [x] Two\r\n* [x] One\r\n');
    expect(await close(number)).toBe('verified');
  });
});

describe('verdicts are matched', () => {
  test('by id, or by text in another spelling', async () => {
    const { file, verify, gate } = createWork();
    const number = await file('`retry()` doesn’t send **twice**.', 'Two');
    const { id } = (await gate(number)).criteria[1];
    expect(await verify(number, pass(id), pass("- [x] Retry() doesn't  send twice"))).toBe('clean');
  });

  test('never by count: the right number that repeats one criterion is refused', async () => {
    const { file, verifyRefusal, gate } = createWork();
    const number = await file('One', 'Two');
    const refusal = await verifyRefusal(number, pass('One'), pass('one'));
    expect(refusal).toMatch(/Verdict 2 \("one"\) repeats/);
    expect(refusal).toMatch(/No verdict for ac-\w+: Two/);
    expect(await verifyRefusal(number, pass('One'), pass('Three'))).toMatch(
      /Verdict 2 .* matches no criterion/,
    );
    expect((await gate(number)).state).toBe('absent');
  });

  test('once for each time that the same words stand', async () => {
    const { file, verify, verifyRefusal } = createWork();
    const number = await file('It is tested', 'It is tested');
    expect(await verifyRefusal(number, pass('It is tested'))).toMatch(/No verdict for/);
    expect(await verify(number, pass('It is tested'), pass('It is tested'))).toBe('clean');
  });
});

test.each([
  ['[{"criterion": "One",', /line 1, column 22: it ends too early/],
  ['[{"criterion": "One", "verdict": "fail", "Verdict": "pass", "evidence": "x"}]', /"verdict" comes twice/],
  ['"pass"', /must be an array/],
  ['[]', /No verdict for ac-\w+: One/],
  ['[null]', /Verdict 1 must be an object/],
  ['[{"verdict": "pass"}]', /Verdict 1 names no criterion/],
  ['[{"criterion": "One", "verdict": "ok"}]', /Verdict 1: verdict must be pass, fail or uncertain/],
  ['[{"criterion": "One", "verdict": "pass", "evidence": true}]', /Verdict 1: evidence must be a string/],
  [JSON.stringify([pass('One', 'x'.repeat(20_001))]), /limit of 20,000/],
  [JSON.stringify(Array(1001).fill(pass('One'))), /more than 1000/],
])('malformed verdicts (%#) are refused with the place and the cause', async (verdicts, cause) => {
  const { file, refusal, gate, waiting } = createWork();
  const issue = await file('One');
  expect(await refusal('gates.verify', { repo: 'api', issue, verdicts }, API)).toMatch(cause);
  expect((await gate(issue)).state).toBe('absent');
  expect(await waiting()).toEqual([]);
});

test('a secret in evidence is masked', async () => {
  const { file, verify, gate } = createWork();
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const number = await file('One');
  await verify(number, pass('One', `curl with ${token} gives 200`));
  expect((await gate(number)).criteria[0].evidence).toMatch(/^curl with (?!ghp_a1B2).* gives 200$/);
});

test("the letter case of a verdict's keys and words makes no difference", async () => {
  const { file, verify } = createWork();
  const number = await file('One', 'Two');
  const artifacts = [{ Kind: 'Test', Ref: 'two.test.ts', Outcome: 'passed' }];
  const verdicts = [
    { Criterion: 'One', Verdict: 'PASS', Evidence: 'Seen' },
    { ...pass('Two', ''), artifacts },
  ];
  expect(await verify(number, ...verdicts)).toBe('clean');
});

test('a body that comes back from a file without its BOM is unchanged', async () => {
  const { create, edit } = createWork();
  const body = '## Done\r\n- One\r\n';
  expect((await edit(await create({ body: `\uFEFF${body}` }), body)).changed).toBe(false);
});
