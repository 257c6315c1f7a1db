import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { exactTime } from '../../../../main/core/transfer/legacy/times.ts';
import { agent, createCore } from '../../../support/core.ts';
import { PROJECT_ROOT } from '../../../support/environment.ts';
import { AGES, createLegionDb } from '../../../support/legion-db.ts';
import { createSandbox } from '../../../support/sandbox.ts';
import { createTeam, texts } from '../../../support/team.ts';
import { countOf, createMove } from './scene.ts';

const contentsOf = (folder) =>
  fs.readdirSync(folder).map((name) => {
    const file = path.join(folder, name);
    return [name, fs.statSync(file).mtimeMs, fs.readFileSync(file).toString('base64')];
  });

test.each([
  ['2026-08-16T14:03:07.123456789+00:00', '2026-08-16T14:03:07.123Z456789'],
  ['2026-08-16T14:03:07.999999+00:00', '2026-08-16T14:03:07.999Z999000'],
  ['2026-08-16T14:03:07+00:00', '2026-08-16T14:03:07.000Z000000'],
  ['2026-08-16T01:03:07.5+05:30', '2026-08-15T19:33:07.500Z000000'],
  ['2026-08-16T23:03:07-0100', '2026-08-17T00:03:07.000Z000000'],
  ['2026-08-16 14:03:07', '2026-08-16T14:03:07.000Z000000'],
  ['2026-13-16T14:03:07Z', null],
  ['yesterday', null],
  ['', null],
])('the time "%s" is %s', (given, exact) => expect(exactTime(given)).toBe(exact));

test.each(AGES)('a database of the %s age comes in, with what only its log holds', async (age) => {
  const { old, bringIn, recall } = createMove(age);
  const note = old.reflect('The cache key omits the locale', { embedding: Buffer.alloc(1024) });
  expect(fs.readFileSync(old.file).includes('locale')).toBe(false);
  expect((await bringIn()).tables).toEqual([
    { table: 'reflections', added: 1, updated: 0, known: 0, skipped: 0 },
  ]);
  expect(await recall({ context: 'locale' })).toMatchObject([{ id: note.id, audience: 'self' }]);
});

test.each(['open', 'closed', 'crashed'])(
  'the folder of a database that is %s stays as it was',
  async (state) => {
    const { box, call } = createCore();
    const old = createLegionDb(path.join(box.home, 'old'));
    old.reflect('A note');
    let folder = path.dirname(old.file);
    if (state === 'closed') old.db.close();
    if (state === 'crashed') {
      folder = path.join(box.home, 'crashed');
      for (const name of ['legion.db', 'legion.db-wal'])
        box.write(path.join(folder, name), fs.readFileSync(path.join(box.home, 'old', name)), 0o444);
    }
    fs.chmodSync(folder, 0o555);
    onTestFinished(() => fs.chmodSync(folder, 0o755));
    const before = contentsOf(folder);
    expect((await call('transfer.from-legion', { path: folder })).changed).toBe(1);
    expect(contentsOf(folder)).toEqual(before);
  },
);

test('the private copy is gone afterwards, also after a refusal', () => {
  const box = createSandbox();
  createLegionDb(box.data).reflect('A note');
  box.ok(['import', '--from-legion']);
  expect(
    box.legion(['import', '--from-legion', box.write('notes.db', 'Just some text. '.repeat(99))]).code,
  ).toBe(1);
  expect(fs.readdirSync(box.tmp).filter((name) => name.startsWith('legion-read'))).toEqual([]);
});

test('each import under a writer that checkpoints sees whole transactions', async () => {
  const { old, bringIn, rows } = createMove();
  old.db.close();
  const script = `const db = new (require('better-sqlite3'))(process.argv[1]);
    db.pragma('wal_autocheckpoint = 200');
    const add = db.prepare("INSERT INTO reflections (id, repo, text, created_at) VALUES (?, 'api', ?, ?)");
    const pair = db.transaction(() => [1, 2].map(() => add.run(crypto.randomUUID(), 'x'.repeat(900), new Date().toISOString())));
    setInterval(() => console.log(pair().length), 2);`;
  const writer = spawn(process.execPath, ['-e', script, old.file], { cwd: PROJECT_ROOT, env: {} });
  onTestFinished(() => void writer.kill('SIGKILL'));
  for (let round = 0; round < 12; round++) {
    await once(writer.stdout, 'data');
    const { added, known } = countOf(await bringIn(), 'reflections');
    expect((added + known) % 2).toBe(0);
    expect(rows('reflections')).toHaveLength(added + known);
  }
});

function damaged(box) {
  const old = createLegionDb(path.join(box.home, 'old'));
  for (let n = 0; n < 300; n++) old.reflect(`Note ${n} ${'x'.repeat(500)}`);
  old.db.close();
  return fs.readFileSync(old.file);
}

test.each([
  [
    'text',
    'NotALegionDb',
    'not an SQLite database',
    (box) => box.write('legion.db', 'Some text. '.repeat(99)),
  ],
  ['empty', 'NotALegionDb', 'no table of reflections', (box) => box.write('legion.db', '')],
  [
    "another program's",
    'NotALegionDb',
    'no table of reflections',
    ({ home }) => new Database(path.join(home, 'other.db')).exec('CREATE TABLE songs (name)').close().name,
  ],
  ['our own', 'NotALegionDb', 'legion export', ({ data }) => path.join(data, 'legion.sqlite')],
  [
    'cut short',
    'LegionDbCorrupt',
    '.recover',
    (box) => box.write('cut.db', damaged(box).subarray(0, 100_000)),
  ],
  [
    'overwritten near its end',
    'LegionDbCorrupt',
    '.recover',
    (box) => box.write('hole.db', damaged(box).fill(0xff, 45 * 4096, 47 * 4096)),
  ],
  ['missing', 'NotFound', 'There is no legion.db', ({ home }) => home],
])('a file that is %s gives %s, and changes nothing', async (_kind, code, words, make) => {
  const { box, core, attempt } = createCore();
  expect(core.store.number('SELECT count(*) FROM changes')).toBe(0);
  const { error } = await attempt('transfer.from-legion', { path: make(box) });
  expect(error).toEqual({ code, message: expect.stringContaining(words) });
  expect(core.store.number('SELECT count(*) FROM changes')).toBe(0);
});

test("the plugin's old folder is looked at last, and never when LEGION_DATA_DIR is set", async () => {
  const box = createSandbox();
  createLegionDb(path.join(box.env.CLAUDE_CONFIG_DIR, 'plugins/data/legion-legion')).reflect(
    'From the plugin',
  );
  expect((await createCore({ box }).attempt('transfer.from-legion')).error.code).toBe('NotFound');

  const { call, core, recall } = createTeam({ box, env: { LEGION_DATA_DIR: undefined } });
  await call('transfer.from-legion');
  const usual = createLegionDb(core.config.paths.data);
  expect((await call('transfer.from-legion')).file).toBe(usual.file);
  expect(texts(await recall({ latest: true }))).toEqual(['From the plugin']);
});

test('an agent may not import', async () => {
  const { old, refusal, rows } = createMove();
  old.reflect('A note');
  expect(await refusal('transfer.from-legion', {}, agent('api'))).toMatch(
    /^OperatorOnly.*may import from the Rust Legion/,
  );
  expect(rows('reflections')).toEqual([]);
});
