import fs from 'node:fs';
import path from 'node:path';
import { Writable } from 'node:stream';
import { expect, test } from 'vitest';
import { personaOf } from '../../../main/core/agents/personas.ts';
import { seedDemo } from '../../../main/core/demo/seed.ts';
import { DAY } from '../../../main/core/platform/clock.ts';
import { insertFact } from '../../../main/core/store/facts.ts';
import { exportStore } from '../../../main/core/transfer/export.ts';
import { TABLE_NAMES, WITHOUT_LINES } from '../../../main/core/transfer/format/tables.ts';
import { markSignal, wakeSignals } from '../../../main/core/watch/signals.ts';
import { tamper } from '../../support/audit.ts';
import { ids } from '../../support/team.ts';
import { createMover, linesIn } from '../../support/transfer.ts';

test('every table is exported, or is declared to be derived or local', () => {
  const tables = createMover().core.store.column(
    "SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite_%'",
  );
  const declared = [...TABLE_NAMES, ...Object.values(WITHOUT_LINES).flat()];
  expect(
    tables.filter((name) => !declared.includes(name)),
    'Add it to transfer/format/tables.ts',
  ).toEqual([]);
  expect(new Set(declared).size).toBe(declared.length);
});

/** The sample team, and a row in each table that it leaves empty. */
async function fullStore() {
  const team = createMover({ env: { LEGION_DEMO: '1' } });
  await seedDemo(team.core, path.join(team.box.home, 'sample'));
  await team.approve();
  const memory = path.dirname(team.box.write('notes/build.md', 'Use pnpm'));
  await team.call('transfer.claude-memory', { path: memory, repo: 'api' });
  await team.reflect('Odd "text": \\u0041 \u001b 👩‍💻 \u2028', { tags: '007', domain: 'null' });
  await team.reflect('[1, 2]');
  await team.call('memory.forget', { id: await team.reflect('Soon forgotten') });
  const post = await team.post('api', 'Which queue do we take?');
  await team.call('team.resolve', { id: post, reflection: await team.reflect('We take the plain one.') });
  // Only a store that has synced has these.
  insertFact(team.core, 'renames', { old_name: 'backend', new_name: 'api' });
  return team;
}

test('a full store comes back row for row, and a second import changes nothing', async () => {
  const [from, to] = [await fullStore(), createMover()];
  const file = await from.exportFile();
  const sent = linesIn(file);
  expect(TABLE_NAMES.filter((name) => !sent.some(({ table }) => table === name))).toEqual([]);

  const report = await to.importFile(file);
  expect(report).toMatchObject({
    total: { added: sent.length - 2 },
    clashes: [],
    paused: true,
    backup: null,
  });
  const arrived = await to.exportLines();
  const [own] = to.core.store.column('SELECT id FROM origin');
  expect(arrived.filter(({ origin }) => origin !== own)).toEqual(sent);
  expect(arrived.filter(({ origin }) => origin === own).map(({ action }) => action)).toEqual([
    'pause-wakes',
    'import',
  ]);

  const { head } = await from.call('audit.verify');
  expect(await to.call('audit.verify', { head })).toMatchObject({ intact: true });
  for (const [name, input] of [
    ['memory.browse', { context: 'retry timeout' }],
    ['documents.list', { search: 'retry' }],
  ]) {
    const found = async (team) =>
      JSON.stringify(await team.call(name, input)).match(/"(id|recall_count)":[^,]+/g);
    expect(await found(to)).toEqual(await found(from));
    expect(await found(to)).not.toBeNull();
  }
  expect(await to.call('approvals.list')).toEqual(await from.call('approvals.list'));

  await to.call('watch.resume');
  const before = await to.exportLines();
  const again = await to.importFile(file);
  expect(again).toMatchObject({ total: { same: sent.length - 2 }, clashes: [], paused: false });
  expect(await to.exportLines()).toEqual(before);
  expect((await from.importFile(file)).total.same).toBe(sent.length - 2);
});

test('a backup of a full store restores every table, but for what is true of the present', async () => {
  const [from, to] = [await fullStore(), createMover()];
  await to.reflect('Here before the restore');
  const sizesIn = ({ count }) =>
    Object.fromEntries(
      [...TABLE_NAMES, ...Object.values(WITHOUT_LINES).flat()].map((name) => [name, count(name)]),
    );
  const { path: restore } = await from.call('backups.take');
  await to.call('backups.restore', { restore });
  const [sent, arrived] = [sizesIn(from), sizesIn(to)];
  const differing = Object.keys(sent).filter((name) => sent[name] !== arrived[name]);
  const present = 'audit_log changes watch_state sessions session_marks nudges wake_leases wake_requests';
  expect(differing.filter((name) => !present.split(' ').includes(name))).toEqual([]);
  expect(arrived.audit_log).toBeGreaterThanOrEqual(sent.audit_log);
});

test("one repo's export has its records and no other's, and can be imported", async () => {
  const [from, to] = [await fullStore(), createMover()];
  const file = await from.exportFile({ repo: 'API' });
  const lines = linesIn(file);
  expect(new Set(lines.flatMap(({ repo }) => repo ?? []))).toEqual(new Set(['api']));
  expect(lines.some(({ table }) => table === 'audit_log')).toBe(false);
  await to.importFile(file);
  expect(to.count('reflections')).toBe(from.count("reflections WHERE repo = 'api'"));
  expect(to.count('issues')).toBe(from.count("issues WHERE repo = 'api'"));
  expect(await from.refusal('transfer.export', { repo: 'apii', output: file })).toMatch(/No repo is called/);
});

test('mail that was delivered is not delivered again, and a handled signal wakes nobody', async () => {
  const [from, to] = [createMover(), createMover()];
  // Arrival order differs between the two stores.
  for (const text of ['One', 'Two', 'Three']) await to.reflect(text);
  const handled = await from.signal('web', 'api', 'question', { note: 'Handled' });
  await from.inbox('api');
  await from.bullpen({ repo: 'api' });
  markSignal(from.core, 'api', handled, 'handled');
  const fresh = await from.signal('web', 'api', 'question', { note: 'Fresh' });

  await to.importFile(await from.exportFile());
  const marks = wakeSignals(to.core, personaOf(to.core, 'api')).map(({ id, mark }) => [id, mark]);
  expect(marks).toEqual([
    [handled, 'handled'],
    [fresh, null],
  ]);
  const read = 'SELECT id FROM reflections JOIN mailboxes ON seq = read_seq';
  expect(to.core.store.column(read)).toEqual([handled]);
  expect(ids(await to.inbox('api'))).toEqual([fresh]);
});

test('only what could wake an agent pauses wakes', async () => {
  const [from, to] = [createMover(), createMover()];
  from.advance(-60 * DAY);
  await from.signal('web', 'api', 'question', { note: 'Long expired' });
  from.advance(60 * DAY);
  await from.post('web', 'A musing');
  await to.importFile(await from.exportFile());
  expect(to.isPaused()).toBe(false);

  await from.call('schedules.create', { repo: 'api', name: 'Nights', cron: '*/30m', command: 'Free time' });
  const { notices } = await to.attempt('transfer.import', { file: await from.exportFile() });
  expect(notices.join()).toMatch(/Wakes are paused.*legion watch resume/);
  expect(to.isPaused()).toBe(true);
});

test('an export is of one moment, whatever is written while it is read', async () => {
  const team = createMover();
  for (const letter of 'abcdef') await team.reflect(`${letter} `.repeat(100_000), { force: true });
  let text = '';
  const slowReader = new Writable({
    write(chunk, _encoding, done) {
      text += chunk;
      team.create().then(() => done(), done);
    },
  });
  const { tables } = await exportStore(team.core, {}, slowReader);
  expect(team.count('issues')).toBeGreaterThan(1);
  expect(tables).toEqual({ repos: 1, reflections: 6 });
  expect(text).not.toContain('"issues"');
});

test('an export file is private, escapes what could drive a terminal, and replaces only an export', async () => {
  const { box, core, call, refusal, reflect, exportFile } = createMover();
  await reflect('Red \u009b31m and \u2028 a break');
  tamper(core, "UPDATE reflections SET branch = 'main'");
  const output = await exportFile();
  expect(fs.statSync(output).mode & 0o777).toBe(0o600);
  expect(fs.readFileSync(output, 'utf8')).toContain('Red \\u009b31m and \\u2028 a break');
  expect((await call('transfer.export', { output })).rows).toBe(2);

  const notes = box.write('notes.txt', 'Mine');
  expect(await refusal('transfer.export', { output: notes })).toMatch(/is not an export/);
  expect(fs.readFileSync(notes, 'utf8')).toBe('Mine');
  expect(await refusal('transfer.export', { output: core.config.paths.store })).toMatch(/the store itself/);
  expect(await refusal('transfer.export', { output: '~/gone/x' })).toMatch(/There is no folder/);
});
