import { expect, test } from 'vitest';
import { STARTER_TYPES } from '../../../main/core/documents/starters.ts';
import { createShelf, DRAFT_07, DRAFT_2020, memoSchema } from '../../support/documents.ts';

test.each([
  [DRAFT_07, 'definitions', { items: [{ $ref: '#/definitions/mail' }] }],
  [DRAFT_2020, '$defs', { prefixItems: [{ $ref: '#/$defs/mail' }] }],
])(
  'a schema in %s is read in its own dialect, and each problem has its pointer',
  async ($schema, defs, tuple) => {
    const { write, writeRefusal } = createShelf();
    const rules = {
      $schema,
      [defs]: { mail: { type: 'string', format: 'email' } },
      properties: { to: { type: 'array', ...tuple }, tone: { enum: ['dry'] } },
      required: ['constructor'],
      additionalProperties: { type: 'number' },
    };
    await write('schema', memoSchema(rules));
    const refused = await writeRefusal('memo', { to: ['nobody'], tone: 'warm', 'a/b': 'x' });
    expect(refused.split('\n').slice(1).sort()).toEqual([
      '/a~1b: must be number',
      '/constructor: is required',
      '/to/0: must match format "email"',
      '/tone: must be one of "dry"',
    ]);
    await write('memo', { to: ['a@example.invalid', 5], constructor: 1 });
  },
);

test.each([
  [{ $schema: undefined }, '/$schema: is required'],
  [{ $schema: 'http://json-schema.org/draft-04/schema#' }, '/$schema: must be'],
  [{ title: '' }, '/title: is required'],
  [{ type: 'array' }, '/type: must be "object"'],
  [{ properties: {} }, '/properties: must name at least one'],
  [{ 'x-doc-type': undefined }, '/x-doc-type: is required'],
  [{ 'x-doc-type': 'schema' }, '/x-doc-type: cannot be'],
  [{ properties: { to: { type: 'text' } } }, '/properties/to/type: must be one of'],
  [{ properties: { to: { pattern: '(' } } }, 'Invalid regular expression'],
  [{ properties: { to: { $ref: 'other.json' } } }, '"other.json" is not inside it'],
  [{ $ref: '#' }, 'leads back to itself'],
])('a schema with %j is refused, and nothing is written', async (fault, why) => {
  const { writeRefusal, stored } = createShelf();
  expect(await writeRefusal('schema', memoSchema(fault))).toContain(why);
  expect(stored()).toBe(0);
});

test('a pattern that backtracks without end is stopped, and $async lets nothing through', async () => {
  const { write, writeRefusal } = createShelf();
  await write(
    'schema',
    memoSchema({ $async: true, properties: { to: { type: 'string', pattern: '^(a+)+$' } } }),
  );
  expect(await writeRefusal('memo', { to: 1 })).toContain('/to: must be string');
  expect(await writeRefusal('memo', { to: `${'a'.repeat(60)}!` })).toContain('the check was stopped');
});

test('a type with no schema, or with two, is refused outright', async () => {
  const { write, writeRefusal, call } = createShelf();
  expect(await writeRefusal('memo', {})).toContain('No schema governs the type memo');
  await write('schema', memoSchema(), { id: 'ONE' });
  await write('schema', memoSchema(), { id: 'TWO' });
  expect(await writeRefusal('memo', {})).toContain('2 schemas claim the type memo: ONE, TWO');
  await call('documents.archive', { id: 'ONE' });
  await write('memo', {});
});

test.each(STARTER_TYPES)('the starter schema for %s passes the gate that any schema must', async (type) => {
  const { write, call } = createShelf();
  const { payload } = await call('documents.view', { id: `starter:${type}` });
  const { id } = await write('schema', payload);
  expect(await call('documents.types')).toContainEqual({ doc_type: type, schemas: [id] });
});

test('a landed schema replaces the starter until it is archived', async () => {
  const { write, writeRefusal, call } = createShelf();
  const { id } = await write('schema', memoSchema({ 'x-doc-type': 'spec', required: ['to'] }));
  expect(await writeRefusal('spec', { title: 'A' })).toContain('/to: is required');
  await call('documents.archive', { id });
  await write('spec', { title: 'A' });
});

test('recall finds one pointer to a schema, which follows its revisions and goes when it is archived', async () => {
  const { write, revise, recall, call } = createShelf();
  await write('schema', memoSchema({ description: 'A note.' }), { id: 'MEMO' });
  await revise('MEMO', memoSchema({ description: 'A short note.' }));
  expect(await recall({ domain: 'schema' })).toMatchObject([
    {
      text: '[SCHEMA] Memo -- A short note. Read it with `legion document view MEMO`.',
      tags: ['schema', 'document-pointer'],
    },
  ]);
  await call('documents.archive', { id: 'MEMO' });
  expect(await recall({ domain: 'schema' })).toEqual([]);
});
