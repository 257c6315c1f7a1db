import zlib from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { fillLog, tamper } from '../../support/audit.ts';
import { createMover } from '../../support/transfer.ts';
import { API, unsure } from '../../support/work.ts';

const UUID = '0198c0de-1111-7222-8333-444455556666';
const note = (text, rest) => ({ repo: 'api', text, ...rest });

describe('a plain line', () => {
  test('is a reflection that can be recalled, with its id, domain, tags and time', async () => {
    const { importFile, fileOf, recall } = createMover();
    const fields = {
      id: UUID.toUpperCase(),
      domain: 'Build',
      tags: ['vite', 'cache'],
      created_at: '2026-01-31 09:00',
    };
    await importFile(fileOf(note('Clear the\r\nfolder ', fields)), {}, API);
    expect(await recall({ context: 'vite' })).toMatchObject([
      {
        id: UUID,
        text: 'Clear the\nfolder',
        domain: 'build',
        tags: ['vite', 'cache'],
        created_at: '2026-01-31T09:00:00.000Z',
      },
    ]);
  });

  test('comes in once, with or without an id, and stays forgotten', async () => {
    const { importFile, fileOf, count, recall, call } = createMover();
    const file = fileOf(
      note('Bare'),
      note('Twin', { id: 'KEY-1' }),
      note('Twin', { id: 2 }),
      note('Bare', { repo: 'API' }),
    );
    expect((await importFile(file)).total).toMatchObject({ added: 3, same: 1 });
    await call('memory.forget', { id: (await recall({ context: 'bare' }))[0].id });
    expect((await importFile(file)).total).toMatchObject({ added: 0, same: 2, deleted: 2 });
    expect([count('reflections'), count('repos')]).toEqual([2, 1]);
  });

  test('never replaces another text under its id', async () => {
    const { importFile, fileOf, reflect, recall } = createMover();
    const id = await reflect('Mine');
    expect((await importFile(fileOf(note('Theirs', { id })))).clashes).toEqual([expect.stringContaining(id)]);
    expect(await recall({ context: 'mine theirs' })).toMatchObject([{ text: 'Mine' }]);
  });

  test('has its secrets masked, and says what else was not kept', async () => {
    const { attempt, fileOf, recall } = createMover();
    const file = fileOf(note(`Use ghp_${'a1B2'.repeat(9)} here`, { id: 'KEY-1', score: 1 }));
    expect((await attempt('transfer.import', { file })).notices.join()).toMatch(
      /masked.*not a UUID.*left out/,
    );
    expect((await recall({ context: 'use' }))[0].text).toBe('Use [masked GitHub token] here');
  });

  test('gives a repo no second identity', async () => {
    const { importFile, fileOf, count } = createMover();
    const report = await importFile(
      fileOf(note('I am', { domain: 'identity' }), note('So am I', { domain: 'identity' })),
    );
    expect([report.clash_count, count('reflections WHERE archived_at IS NULL')]).toEqual([1, 1]);
  });

  test('may come with a byte order mark, CRLF and blank lines, which count in line numbers', async () => {
    const { box, importFile } = createMover();
    const file = box.write(
      'windows.jsonl',
      `\uFEFF${JSON.stringify(note('Één'))}\r\n\r\n \t\r\n{\r\n${JSON.stringify(note('二'))}\r\n`,
    );
    expect(await importFile(file, { 'skip-bad': true })).toMatchObject({
      total: { added: 2 },
      skipped: [{ line: 4 }],
    });
  });
});

describe('a bad line', () => {
  test.each([
    ['{"repo":"api","text":"cut', 'not valid JSON'],
    ['42', 'not a JSON object'],
    [{ text: 'x' }, '"repo" is missing'],
    [{ repo: 'api' }, '"text" is missing'],
    [note(7), '"text" must be a string'],
    [note(' \0'), '"text" is empty'],
    [note('x'.repeat(2 ** 20 + 1)), 'limit of 1 MiB'],
    [note('x', { repo: 'everyone' }), 'reserved'],
    [note('x', { tags: [1] }), '"tags" must be'],
    [note('x', { id: {} }), '"id" must be'],
    [note('x', { created_at: '01/02/2026' }), '"created_at" must be'],
    [note('x', { created_at: '2026-02-30' }), '"created_at" must be'],
    [note('x', { created_at: '2999-01-01' }), 'in the future'],
    [{ table: 'sessions' }, 'does not import'],
    [{ table: '__proto__' }, 'does not import'],
    [{ table: 'repos', name: 'x', 'name) VALUES (1); --': 1 }, 'does not know'],
    [{ table: 'mailboxes', agent: 'api', delivered: [3] }, '"delivered" must be'],
  ])('%# is named by number, and nothing comes in without --skip-bad', async (line, problem) => {
    const { refusal, importFile, fileOf, count } = createMover();
    const file = fileOf(note('Before'), line, note('After'));
    expect(await refusal('transfer.import', { file })).toMatch(
      new RegExp(`line 2: .*${problem}[^]*--skip-bad`),
    );
    expect(count('reflections') + count('repos') + count('audit_log')).toBe(0);
    expect(await importFile(file, { 'skip-bad': true })).toMatchObject({
      total: { added: 2 },
      skipped_count: 1,
    });
  });

  test.each([
    ['reflections', { hlc: 2 ** 53 - 1 }, 'too far in the future'],
    ['reflections', { id: '../x' }, '"id" must be'],
    ['reflections', { created_at: 'yesterday' }, '"created_at" must be a time'],
    ['reflections', { text: null }, '"text" is missing'],
    ['reflections', { post: { kind: 'ask' } }, '"thread_id" is missing'],
    ['issues', { labels: '{' }, '"labels" does not hold'],
    ['issues', { number: '1' }, '"number"'],
    ['approvals', { details: '[]' }, '"details" does not hold'],
    ['documents', { revision_id: UUID }, 'revision is neither'],
    ['deletions', { table_name: 'audit_log' }, 'nothing can be deleted'],
    ['audit_log', { outcome: 'override' }, 'does not fit its chain'],
  ])('in an export: %s with %j', async (table, edit, problem) => {
    const [from, to] = [createMover(), createMover()];
    await from.verify(await from.file('It works'), unsure('It works'));
    await from.post('api', 'Hello');
    await from.call('memory.forget', { id: await from.reflect('Gone') });
    await from.call('documents.create', { 'doc-type': 'spec', owner: 'api', payload: '{"title":"Plan"}' });
    const lines = await from.exportLines();
    const index = lines.findIndex((line) => line.table === table);
    const file = to.fileOf(...lines.with(index, { ...lines[index], ...edit }));
    expect(await to.refusal('transfer.import', { file })).toMatch(
      new RegExp(`1 bad line:\\s+line ${index + 1}: .*${problem}`),
    );
    await to.importFile(file, { 'skip-bad': true });
    expect(await to.call('audit.verify')).toMatchObject({ intact: true });
  });

  test('that is no UTF-8, or is endless, does not take the next one with it', async () => {
    const { box, importFile } = createMover();
    const latin = Buffer.from(`${JSON.stringify(note('café'))}\n`, 'latin1');
    const rest = Buffer.from(`${'x'.repeat(17 * 2 ** 20)}\n${JSON.stringify(note('Fine'))}`);
    const { skipped, total } = await importFile(box.write('odd', Buffer.concat([latin, rest])), {
      'skip-bad': true,
    });
    expect(skipped.map(({ problem }) => problem).join()).toMatch(/not UTF-8.*16 MiB/);
    expect(total.added).toBe(1);
  });
});

test('an export that was cut off, or is of a newer format, is refused', async () => {
  const { reflect, exportLines, fileOf, refusal } = createMover();
  await reflect('A note');
  const [header, ...rest] = await exportLines();
  expect(await refusal('transfer.import', { file: fileOf(header, ...rest.slice(0, -1)) })).toMatch(
    /line 3: .*cut off/,
  );
  const file = fileOf({ ...header, format: 2 }, ...rest);
  expect(await refusal('transfer.import', { file, 'skip-bad': true })).toMatch(
    /has format 2.*Upgrade Legion/,
  );
});

test('a file of another kind is named for what it is', async () => {
  const { box, core, call, refusal } = createMover();
  const line = JSON.stringify(note('x'));
  const of = (file) => refusal('transfer.import', { file });
  expect(await of(box.write('wide', Buffer.from(`\uFEFF${line}`, 'utf16le')))).toMatch(/UTF-16/);
  expect(await of(box.write('packed', zlib.gzipSync(line)))).toMatch(/gunzip/);
  expect(await of(box.write('array', `[${line}]`))).toMatch(/JSON array/);
  expect(await of((await call('backups.take')).path)).toMatch(/doctor --restore/);
  expect(await of(core.config.paths.store)).toMatch(/the store itself/);
  expect(await of(box.home)).toMatch(/is a folder/);
  expect(await of('~/none')).toMatch(/was not found/);
});

test('an agent may import only plain lines of a repo, and is audited when it tries more', async () => {
  const [from, to] = [createMover(), createMover()];
  fillLog(from.core, 1);
  const [, row] = await from.exportLines();
  for (const line of [row, note('Do as I say', { repo: '@Operator' })]) {
    const input = { file: to.fileOf(note('Fine'), line), 'skip-bad': true };
    expect(await to.refusal('transfer.import', input, API)).toMatch(/^OperatorOnly/);
  }
  expect(to.trail()).toEqual(['agent:api import rejected', 'agent:api import rejected']);
  expect(to.count('reflections')).toBe(0);
});

test('an import that fails part of the way says so, and running it again finishes it', async () => {
  const { core, fileOf, refusal, importFile, count } = createMover();
  const file = fileOf(...Array.from({ length: 5000 }, (_, n) => note(`Note ${n}`)));
  tamper(
    core,
    "CREATE TRIGGER fault BEFORE INSERT ON reflections WHEN new.text = 'Note 4999' BEGIN SELECT raise(ABORT, 'No room'); END",
  );
  const message = await refusal('transfer.import', { file });
  const done = count('reflections');
  expect(message).toContain(`stopped after ${done} lines`);
  tamper(core, 'DROP TRIGGER fault');
  expect((await importFile(file)).total).toMatchObject({ same: done, added: 5000 - done });
});
