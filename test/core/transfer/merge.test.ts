import fs from 'node:fs';
import { expect, test } from 'vitest';
import { liveRoots } from '../../../main/core/memory/roots.ts';
import { indexDrift } from '../../../main/core/memory/search-index.ts';
import { DAY, MINUTE } from '../../../main/core/platform/clock.ts';
import { fillLog, tamper } from '../../support/audit.ts';
import { ids } from '../../support/team.ts';
import { createMover } from '../../support/transfer.ts';
import { API, unsure } from '../../support/work.ts';

const pair = () => [createMover(), createMover()];
const send = async (from, to, rest) => to.importFile(await from.exportFile(), rest);

test('of two versions the later wins, either way it is reported, and what is replaced is backed up', async () => {
  const [a, b] = pair();
  const [first, second] = [await a.reflect('Alpha note'), await a.reflect('Beta note')];
  await send(a, b);
  await b.call('memory.retag', { id: first, 'set-domain': 'early' });
  await a.call('memory.retag', { id: second, 'set-domain': 'early' });
  for (const team of [a, b]) team.advance(MINUTE);
  await a.call('memory.forget', { id: first, persist: true });
  await b.call('memory.retag', { id: second, 'set-domain': 'late' });

  const report = await send(a, b);
  expect(report.tables.reflections).toMatchObject({ updated: 1, kept: 1 });
  expect(report.clashes).toEqual([
    expect.stringMatching(`${first}: .*replaced ours \\(domain`),
    expect.stringMatching(`${second}: ours was kept`),
  ]);
  expect(fs.existsSync(report.backup)).toBe(true);
  expect(await b.recall({ context: 'note' })).toMatchObject([{ id: second, domain: 'late' }]);
});

test('an edit after an import outranks it, even when the other clock was ahead', async () => {
  const [a, b] = pair();
  a.advance(30 * DAY);
  const id = await a.reflect('From the future');
  await send(a, b);
  await b.call('memory.retag', { id, 'set-domain': 'edited' });
  expect((await send(a, b)).tables.reflections.kept).toBe(1);
});

test('a deletion holds on both sides, and boosts add up', async () => {
  const [a, b] = pair();
  const [theirs, ours, kept] = [await a.reflect('Zebra'), await a.reflect('Yak'), await a.reflect('Xerus')];
  await send(a, b);
  const child = await b.reflect('A later link', { follows: theirs });
  await a.call('memory.forget', { id: theirs });
  await b.call('memory.forget', { id: ours });
  for (const team of [a, a, b]) await team.call('memory.boost', { id: kept });

  const report = await send(a, b);
  expect(report.tables.reflections).toMatchObject({ deleted: 1, same: 1 });
  expect(report.clashes).toEqual([expect.stringContaining(`${theirs}: it was deleted`)]);
  expect(await b.recall({ context: 'zebra yak xerus' })).toMatchObject([{ id: kept, recall_count: 3 }]);
  expect(b.core.store.column('SELECT parent_id FROM reflections WHERE id = @child', { child })).toEqual([
    null,
  ]);
  expect(indexDrift(b.core)).toBe(0);
  expect(fs.readFileSync(b.core.config.paths.store).includes('Zebra')).toBe(false);
});

test('an issue whose number is taken gets a new one, and its approval, deferral and task follow', async () => {
  const [a, b] = pair();
  await b.create({ title: 'Ours' });
  const moved = await a.file('It works');
  await a.create({ title: 'Their second' });
  await a.verify(moved, unsure('It works'));
  await a.call('work.defer', { repo: 'api', 'work-item': String(moved), until: '3d' }, API);
  await a.call('tasks.create', { from: 'web', to: 'api', text: 'Afterwards', after: `api#${moved}` });

  const file = await a.exportFile();
  expect((await b.importFile(file)).clashes).toEqual([expect.stringMatching(/api#1 .* is #3/)]);
  const titles = b.core.store.column('SELECT title FROM issues ORDER BY number');
  expect(titles).toEqual(['Ours', 'Their second', 'Issue 1']);
  expect(await b.waiting()).toMatchObject([{ number: 3, url: 'legion://api/issues/3' }]);
  expect(b.core.store.column('SELECT work_item_id FROM deferrals')).toEqual(['3']);
  expect(b.core.store.column("SELECT after ->> '$[0].number' FROM tasks")).toEqual([3]);
  expect(await b.importFile(file)).toMatchObject({ total: { added: 0, updated: 0, kept: 0 } });
});

test('the identity that was here stays, and the imported one is archived', async () => {
  const [a, b] = pair();
  const theirs = await a.reflect('I am theirs', { whoami: true });
  const ours = await b.reflect('I am ours', { whoami: true });
  expect((await send(a, b)).clashes).toEqual([expect.stringContaining(`${theirs} was archived`)]);
  await send(a, b);
  await send(b, a);
  for (const { core } of [a, b]) expect(ids(liveRoots(core, 'api', 'identity'))).toEqual([ours]);
});

test('two documents of one name are both kept', async () => {
  const [a, b] = pair();
  for (const { call } of [a, b])
    await call('documents.create', {
      'doc-type': 'spec',
      id: 'plan',
      owner: 'api',
      payload: '{"title":"Plan"}',
    });
  expect((await send(a, b)).clashes).toEqual([expect.stringContaining('Another document is called plan')]);
  expect(b.count('documents')).toBe(2);
});

test("unread mail here stays unread, and the file's delivered mail stays delivered", async () => {
  const [a, b] = pair();
  const ours = await b.signal('web', 'api', 'info', { note: 'Waiting here' });
  await a.signal('web', 'api', 'info', { note: 'Delivered there' });
  await a.inbox('api');
  const theirs = await a.signal('web', 'api', 'info', { note: 'Waiting there' });
  await send(a, b);
  expect(ids(await b.inbox('api'))).toEqual([ours, theirs]);
  await send(a, b);
  expect(await b.inbox('api')).toEqual([]);
});

test('audit chains grow side by side, and one that has forked is left out and named', async () => {
  const [a, b] = pair();
  for (let round = 0; round < 2; round++) {
    for (const { core } of [a, b]) fillLog(core, 3);
    expect((await send(a, b)).tables.audit_log.added).toBe(3);
  }
  // As when a data directory is copied, and both copies are used.
  tamper(b.core, `UPDATE origin SET id = '${a.core.store.column('SELECT id FROM origin')[0]}'`);
  for (const { core } of [a, b]) fillLog(core, 2);
  const report = await send(a, b);
  expect(report.tables.audit_log).toMatchObject({ added: 0, kept: 2 });
  expect(report.clashes).toEqual([expect.stringContaining('do not go on from the chain here')]);
  expect(await b.call('audit.verify')).toMatchObject({ intact: true });
});

test('a dry run says what the import then does, and changes nothing', async () => {
  const [a, b] = pair();
  for (const team of [a, b]) await team.create();
  await a.signal('web', 'api', 'question', { note: 'Wakes?' });
  const before = await b.exportLines();
  const dry = await send(a, b, { 'dry-run': true });
  expect([await b.exportLines(), b.isPaused()]).toEqual([before, false]);
  expect(dry).toEqual({ ...(await send(a, b)), dry_run: true, clash_count: 1, paused: true });
  expect(fs.readdirSync(b.box.data).filter((name) => name.includes('partial'))).toEqual([]);
});
