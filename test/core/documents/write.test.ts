import { expect, test } from 'vitest';
import { tamper } from '../../support/audit.ts';
import { createShelf, requirementOf } from '../../support/documents.ts';
import { API } from '../../support/work.ts';

const idsOf = ({ payload }) => JSON.parse(payload).verification.criteria.map(({ id }) => id);

test('every revision is kept as it was written, and the same payload again makes none', async () => {
  const { write, revise, call, trail } = createShelf();
  const first = '{ "title": "One",\r\n  "9": 12345678901234567890, "1": 1.10 }';
  await write('spec', `\uFEFF${first}\r\n`, { id: 'SPEC-1' }, API);
  await revise('spec-1', { title: 'Two' });
  expect(await revise('SPEC-1', { title: 'Two' })).toMatchObject({ revision: 2, title: 'Two' });
  expect(await call('documents.view', { id: 'SPEC-1', revision: 1 })).toMatchObject({
    payload: first,
    title: 'One',
  });
  expect(await call('documents.history', { id: 'SPEC-1' })).toMatchObject([
    { revision: 2, actor: 'operator' },
    { revision: 1, actor: 'agent:api' },
  ]);
  expect(trail()).toEqual([
    'agent:api create-document success',
    'operator revise-document success',
    'operator revise-document noop',
  ]);
});

test.each([
  ['', /is empty/],
  ['{\r\n"title": "A",\r\n}', /line 3, column 1: .*no comma before \}/],
  ['{"title": "A", "title": "B"}', /line 1, column 16: the key "title" comes twice/],
  ['{“title”: "A"}', /column 2: .*straight double quotes/],
  ['{"title": "A"} // note', /JSON has no comments/],
  ['{"title": "A"}\n{"title": "B"}', /line 2, column 1: there is more/],
  ['['.repeat(100_000), /deeper than 64/],
  ['[]', /\n\/: must be object/],
  ['{"title": " ", "goals": [1]}', /2 problems\)\n\/title: is blank\n\/goals\/0: must be string$/],
  ['{"title": "A", "meta": {"id": "two words"}}', /\/meta\/id: must be/],
])(
  'bad payload %# is refused with its place and cause, and only the refusal is written',
  async (payload, why) => {
    const { writeRefusal, stored, trail } = createShelf();
    expect(await writeRefusal('spec', payload)).toMatch(why);
    expect(stored()).toBe(0);
    expect(trail()).toEqual(['operator create-document rejected']);
  },
);

test('a refused revision leaves the document as it was', async () => {
  const { write, reviseRefusal, call } = createShelf();
  const before = await write('spec', { title: 'One' });
  expect(await reviseRefusal(before.id, { goals: [] })).toContain('/title: is required');
  expect(await call('documents.view', { id: before.id })).toMatchObject(before);
});

test('a criterion is given an id, which it keeps while its text stays, and no two may share one', async () => {
  const { write, revise, writeRefusal } = createShelf();
  const first = await write('requirement', requirementOf('Sends once', { id: 'logs', text: 'Logs it' }));
  const [made] = idsOf(first);
  expect(made).toMatch(/^[0-9a-f]{8}-[0-9a-f]{4}-7/);
  const [added, ...kept] = idsOf(await revise(first.id, requirementOf('Is new', 'Logs it', 'Sends once')));
  expect(kept).toEqual(['logs', made]);
  expect(kept).not.toContain(added);
  expect(
    await writeRefusal('requirement', requirementOf({ id: 'a', text: 'A' }, { id: 'A', text: 'B' })),
  ).toContain('/verification/criteria/1/id: repeats the id of /verification/criteria/0');
});

test('of two that race for one id in any letter case, one wins', async () => {
  const { attempt, listed } = createShelf();
  const create = (id) => attempt('documents.create', { 'doc-type': 'spec', id, payload: '{"title":"A"}' });
  const replies = await Promise.all([create('SPEC-1'), create('spec-1')]);
  expect(replies.filter(({ ok }) => ok)).toHaveLength(1);
  expect(await listed()).toHaveLength(1);
});

test('a generated id answers to a prefix that only it has, and a chosen one only whole', async () => {
  const { write, call, refusal } = createShelf();
  const { id } = await write('spec', { title: 'One' });
  await write('spec', { title: 'Two' }, { id: 'SPEC-22' });
  expect((await call('documents.view', { id: id.slice(0, -2).toUpperCase() })).id).toBe(id);
  expect(await refusal('documents.view', { id: id.slice(0, 4) })).toMatch(/^AmbiguousId/);
  expect(await refusal('documents.view', { id: 'SPEC-2' })).toMatch(/^NotFound/);
});

test('an agent cannot set a status by any road, and each try is audited once', async () => {
  const { write, writeRefusal, reviseRefusal, refusal, call, trail } = createShelf();
  const { id } = await write('spec', { title: 'One' }, {}, API);
  const published = { title: 'One', meta: { status: 'Published' } };
  for (const refused of [
    await refusal('documents.setStatus', { id, to: 'published' }, API),
    await writeRefusal('spec', { title: 'Two' }, { status: 'published' }, API),
    await writeRefusal('spec', published, {}, API),
    await reviseRefusal(id, published, API),
  ])
    expect(refused).toMatch(/^OperatorOnly/);
  expect(trail().filter((row) => row.endsWith('rejected'))).toHaveLength(4);
  expect((await call('documents.view', { id })).status).toBe('draft');
  expect((await call('documents.setStatus', { id, to: 'Published' })).status).toBe('published');
});

test("an agent cannot write or archive the operator's documents", async () => {
  const { write, writeRefusal, reviseRefusal, refusal } = createShelf();
  const { id } = await write('spec', { title: 'Mine' }, { owner: 'operator' });
  expect(await writeRefusal('spec', { title: 'A' }, { owner: 'operator' }, API)).toMatch(/^OperatorOnly/);
  expect(await reviseRefusal(id, { title: 'A' }, API)).toMatch(/^OperatorOnly/);
  expect(await refusal('documents.archive', { id }, API)).toMatch(/^OperatorOnly/);
});

test('an archived document is listed apart, and is revised only once it is restored', async () => {
  const { write, revise, reviseRefusal, listed, call } = createShelf();
  const { id } = await write('spec', { title: 'One' });
  await call('documents.archive', { id });
  expect([await listed(), await listed({ archived: true })]).toEqual([[], [id]]);
  expect(await reviseRefusal(id, { title: 'Two' })).toContain('legion document restore');
  await call('documents.restore', { id });
  expect((await revise(id, { title: 'Two' })).revision).toBe(2);
});

test('filters combine, meta stands in for flags, and a list that is cut short says so', async () => {
  const { write, listed, notices } = createShelf();
  await write('nfr', { title: 'Fast', meta: { id: 'NFR-1', surface: 'mail', priority: 'MAY' } });
  await write(
    'spec',
    { title: 'Mail', meta: { surface: 'web' } },
    { id: 'SPEC-1', surface: 'mail', owner: 'web' },
  );
  expect(await listed({ surface: 'Mail' })).toEqual(['SPEC-1', 'NFR-1']);
  expect(await listed({ surface: 'mail', owner: 'api', priority: 'may', status: 'draft' })).toEqual([
    'NFR-1',
  ]);
  expect(await listed({ 'doc-type': 'NFR', owner: 'web' })).toEqual([]);
  expect(await notices('documents.list', { limit: 1 })).toEqual([expect.stringContaining('1 of 2')]);
});

test("meta.owner stands in for --owner, and makes no agent's document the operator's", async () => {
  const { attempt } = createShelf();
  const create = (owner, flags) =>
    attempt(
      'documents.create',
      { 'doc-type': 'spec', payload: JSON.stringify({ title: 'Mail', meta: { owner } }), ...flags },
      API,
    );
  expect((await create('vault')).value.owner).toBe('vault');
  expect((await create('vault', { owner: 'web' })).value.owner).toBe('web');
  expect((await create('operator')).error.code).toBe('OperatorOnly');
});

test('search reads the latest revision, puts a title first, and is mended by reindex', async () => {
  const { write, revise, listed, call, core } = createShelf();
  await write('spec', { title: 'Retrying webhooks' }, { id: 'FR-HOOK-001' });
  await write('spec', { title: 'Queue', goals: ['Pelicans'] }, { id: 'B' });
  await revise('B', { title: 'Queue', goals: ['Retries are cheap'] });
  expect(await listed({ search: 'retry' })).toEqual(['FR-HOOK-001', 'B']);
  expect(await listed({ search: 'fr-hook-001' })).toEqual(['FR-HOOK-001']);
  for (const search of ['pelicans', '" OR *', '(']) expect(await listed({ search })).toEqual([]);
  tamper(core, 'DELETE FROM document_index');
  expect(await call('search.reindex')).toEqual({ reflections: 0, documents: 2 });
  expect(await listed({ search: 'chea' })).toEqual(['B']);
});
