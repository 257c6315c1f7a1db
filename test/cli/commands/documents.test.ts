import { expect, test } from 'vitest';
import { createShelf, memoSchema, requirementOf } from '../../support/documents.ts';
import { loadSpy } from '../../support/loaded.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { pass } from '../../support/work.ts';

const words = (line) => `document ${line}`.split(' ');

test("the reference's examples work, on a file that Windows saved and on standard input", () => {
  const box = createSandbox();
  box.write('spec.json', '\uFEFF{\r\n  "title": "Café"\r\n}\r\n');
  const id = box.ok(words('create --doc-type spec --owner vault --surface myproject --from spec.json'));
  expect(box.ok(words('list --doc-type spec --surface myproject'))).toBe(
    `${id} [spec] draft owner:vault surface:myproject -- Café`,
  );
  expect(box.ok(words(`revise ${id}`), { input: '{"title":"Two"}' })).toBe(`${id} is at revision 2`);
  expect(box.ok(words(`view ${id} --revision 1`))).toMatch(/revision: 1 of 2\n.*"Café"/s);
  expect(box.ok(words(`history ${id}`))).toMatch(/^2 \S+ operator 15 bytes\n1 /);
  expect(box.ok(words(`set-status ${id} --to published`))).toBe(`${id} is now published`);
  expect(box.ok(words(`archive ${id}`))).toBe(`archived ${id}`);
  expect(box.ok(words('list'))).toBe('');

  const stamp = expect.stringMatching(/^\d{4}-/);
  const shape = {
    ...{ id, doc_type: 'spec', surface: 'myproject', status: 'published', priority: null, owner: 'vault' },
    ...{ payload: '{"title":"Two"}', archived_at: stamp, created_at: stamp, updated_at: stamp },
  };
  expect(box.json(words(`view ${id}`))).toMatchObject(shape);
  expect(box.json(words('list --archived --status published --owner vault'))).toMatchObject([shape]);
  expect(box.ok(['reindex'])).toBe('reindexed 0 reflections and 1 documents');
});

test('each violation is a line on stderr, from validate as from create', () => {
  const box = createSandbox();
  box.write('schema.json', memoSchema({ required: ['from'] }));
  box.write('memo.json', { to: 1 });
  const id = box.ok(words('create --doc-type schema --owner vault --from schema.json'));
  for (const line of [
    `validate --schema ${id} --file memo.json`,
    'create --doc-type memo --from memo.json',
  ]) {
    const { code, stdout, stderr } = box.legion(words(line));
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr.split('\n').slice(1)).toEqual(['/from: is required', '/to: must be string', '']);
  }
  expect(box.ok(words(`validate --schema ${id}`), { input: '{"from":"me"}' })).toBe('valid');
  expect(box.legion(words('validate --file memo.json')).code).toBe(2);
  expect(box.ok(words('types'))).toContain(`memo ${id}`);
});

test('view says which criteria are proved until the requirement is revised, and reads a cancelled one', async () => {
  const { box, write, revise, create, verify } = createShelf();
  const criteria = [
    { id: 'once', text: 'Sends once' },
    { id: 'logs', text: 'Logs it' },
  ];
  await write('requirement', requirementOf(...criteria), { id: 'FR-1' });
  await verify(await create({ body: '## Traces to\n\n- FR-1 [criteria: once]' }), pass('Sends once'));
  expect(box.ok(words('view fr-1'))).toContain(
    '1 of 2\n- [x] once: Sends once (api#1 passed)\n- [ ] logs: Logs it',
  );
  await revise('FR-1', requirementOf(...criteria, 'Is new'));
  expect(box.json(words('view FR-1')).coverage[0]).toMatchObject({
    covered: false,
    issues: [{ state: 'stale' }],
  });

  const cancel = words('set-status FR-1 --to cancelled');
  expect(box.legion(cancel, { env: { LEGION_AGENT: 'api' } }).code).toBe(1);
  box.ok(cancel);
  expect(box.legion(words('view FR-1'))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Sends once'),
    stderr: expect.stringContaining('is cancelled'),
  });
});

test('only a command that validates loads ajv', () => {
  const box = createSandbox();
  const spy = loadSpy(box, box.legion, 'unevaluatedItems');
  const loads = (args) => spy(args, JSON.stringify(requirementOf('A')));
  expect(loads(words('create --doc-type requirement --id FR-1'))).toBe(true);
  for (const args of [
    words('view FR-1'),
    words('list'),
    ['audit'],
    ['issue', 'list', '--repo', 'api'],
    ['--help'],
  ])
    expect(loads(args), args.join(' ')).toBe(false);
});
