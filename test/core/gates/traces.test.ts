import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { API, createWork, pass, unsure } from '../../support/work.ts';

const CRITERIA = [
  { id: 'once', text: 'A retry sends once' },
  { id: 'logged', text: 'A retry is logged' },
];
const payloadOf = (criteria) =>
  JSON.stringify({ title: 'Retries', description: 'They are safe.', verification: { criteria } });

async function withRequirement() {
  const work = createWork();
  const write = (id, type = 'requirement', payload = payloadOf(CRITERIA)) =>
    work.call('documents.create', { 'doc-type': type, id, owner: 'api', payload });
  await write('FR-1');
  return {
    ...work,
    write,
    traced: (trace = 'FR-1') => work.create({ body: `## Traces to\n- ${trace}\n## Done when\n- Restated` }),
    revise: (criteria) => work.call('documents.revise', { id: 'FR-1', payload: payloadOf(criteria) }, API),
    covered: async () =>
      (await work.call('gates.coverage', { id: 'FR-1' })).filter((one) => one.covered).map(({ id }) => id),
  };
}

test("a traced issue is judged by the requirement's criteria, and not by its restatement", async () => {
  const { traced, verify, verifyRefusal, covered } = await withRequirement();
  const number = await traced('fr-1 [criteria: once] -- why');
  expect(await verifyRefusal(number, pass('Restated'))).toMatch(/No verdict for once: A retry sends once/);
  expect(await covered()).toEqual([]);
  expect(await verify(number, pass('A retry sends once'))).toBe('clean');
  expect(await covered()).toEqual(['once']);
});

test('a verdict may pin the document and revision, and give artifacts for evidence', async () => {
  const { traced, verify, verifyRefusal, revise, gate } = await withRequirement();
  const number = await traced('FR-1 [criteria: once]');
  const artifacts = [{ kind: 'test', ref: 'retry.test.ts', outcome: 'passed' }];
  const verdict = { spec_doc_id: 'FR-1', spec_revision: 1, criterion_id: 'once', verdict: 'pass', artifacts };
  expect(await verify(number, verdict)).toBe('clean');
  expect((await gate(number)).criteria[0].evidence).toBe('test retry.test.ts: passed');
  await revise(CRITERIA.toReversed());
  expect(await verifyRefusal(number, verdict)).toMatch(/judged revision 1 of FR-1, which is now at 2/);
});

test('revising the requirement after a clean verify refuses the close, and uncovers its criteria', async () => {
  const { traced, verify, revise, closeRefusal, covered } = await withRequirement();
  const number = await traced();
  await verify(number, pass('once'), pass('logged'));
  await revise([CRITERIA[0]]);
  expect(await closeRefusal(number)).toMatch(/its requirement have changed/);
  expect(await covered()).toEqual([]);
});

test('cancelling the requirement shuts the gate', async () => {
  const { traced, verify, call, closeRefusal } = await withRequirement();
  const number = await traced();
  await verify(number, pass('once'), pass('logged'));
  await call('documents.setStatus', { id: 'FR-1', to: 'cancelled' });
  expect(await closeRefusal(number)).toMatch(/gate stays shut.*FR-1 is cancelled/);
});

test('a malformed criterion shuts the gate, and does not shrink the set', async () => {
  const { traced, verify, core, closeRefusal, verifyRefusal } = await withRequirement();
  const number = await traced();
  await verify(number, pass('once'), pass('logged'));
  // No write of Legion's lets one in, but an import or a lenient schema could.
  const file = new Database(core.config.paths.store);
  file.prepare('UPDATE document_revisions SET payload = ?').run(payloadOf([CRITERIA[0], { id: 'logged' }]));
  file.close();
  expect(await closeRefusal(number)).toMatch(/gate stays shut.*criteria\/1 is not an object/);
  expect(await verifyRefusal(number, pass('once'))).toMatch(/criteria\/1/);
});

test('an agent cannot shed a rejected criterion by revising the requirement or narrowing the trace', async () => {
  const { traced, verify, reject, revise, refusal, on, waiting } = await withRequirement();
  const number = await traced();
  await verify(number, pass('once'), unsure('logged'));
  await reject();
  const body = '## Traces to\n- FR-1 [criteria: once]';
  expect(await refusal('issues.edit', on(number, { body }), API)).toMatch(/^OperatorOnly/);
  await revise([CRITERIA[0]]);
  expect(await verify(number, pass('once'))).toBe('routed');
  expect(await waiting()).toMatchObject([{ criterion: 'A retry is logged', why: 'removed' }]);
});

test('a second issue is no way round a rejected criterion, until the operator has approved it', async () => {
  const { traced, verify, reject, approve, waiting, covered } = await withRequirement();
  await verify(await traced('FR-1 [criteria: once]'), unsure('once'));
  await reject();
  const number = await traced();
  expect(await verify(number, pass('once'), pass('logged'))).toBe('routed');
  expect(await waiting()).toMatchObject([{ number, criterion: 'A retry sends once', why: 'passed-again' }]);
  expect(await covered()).toEqual([]);
  await approve();
  expect(await verify(await traced(), pass('once'), pass('logged'))).toBe('clean');
});

test.each([
  ['FR-9', /FR-9/],
  ['FR-1 [criteria: twice]', /FR-1 has no criterion "twice". It has once, logged/],
  ['FR-1 [criteria: once', /line 2 .* does not close/],
  ['FR-GONE', /FR-GONE is cancelled/],
])('an issue or sub-issue that traces to %j is not filed', async (trace, cause) => {
  const { write, create, call, refusal } = await withRequirement();
  await write('FR-GONE');
  await call('documents.setStatus', { id: 'FR-GONE', to: 'cancelled' });
  const parent = await create();
  const issue = { repo: 'api', title: 'Retry', body: `## Traces to\n- ${trace}` };
  expect(await refusal('issues.create', issue, API)).toMatch(cause);
  expect(await refusal('issues.createChild', { ...issue, parent }, API)).toMatch(cause);
  expect(await call('issues.list', { repo: 'api' })).toHaveLength(1);
});
