import fs from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { handleHook } from '../../main/core/hooks/handle.ts';
import { tryLock } from '../../main/core/store/lock.ts';
import { payload } from '../support/hooks.ts';
import { API, createWork, fail } from '../support/work.ts';

/** A closed store with a backup, a reflection, and an issue whose gate has failed. */
async function closedStore() {
  const work = createWork();
  await work.reflect('kept');
  await work.verify(await work.file('It works'), fail('It works'));
  await work.call('backups.take');
  work.core.store.close();
  return { ...work, store: work.core.config.paths.store };
}

/** Overwrites the first page of each of a table's trees. */
function spoil(file, table) {
  const db = new Database(file);
  const size = db.pragma('page_size', { simple: true });
  const pages = db
    .prepare('SELECT rootpage FROM sqlite_schema WHERE tbl_name = ? AND rootpage')
    .pluck()
    .all(table);
  db.close();
  const bytes = fs.readFileSync(file);
  for (const page of pages) bytes.fill(0xa5, (page - 1) * size, page * size);
  fs.writeFileSync(file, bytes);
}

test.each([
  ['cut to nothing', (file) => fs.truncateSync(file)],
  ['cut in half', (file) => fs.truncateSync(file, fs.statSync(file).size / 2)],
  ['with its gates overwritten', (file) => spoil(file, 'gates')],
])('a store %s closes no issue, stops no agent, is left as it is, and can be restored', async (_, damage) => {
  const { box, core, store, closeRefusal, recall, gate } = await closedStore();
  damage(store);
  const damaged = fs.readFileSync(store);

  expect(await closeRefusal(1, {}, API)).toMatch(/^StoreCorrupt: .*legion\.sqlite is corrupt.*legion doctor/);
  core.store.close();
  expect(fs.readFileSync(store).equals(damaged)).toBe(true);
  const cwd = box.repo('api');
  for (const event of ['PreToolUse.Bash', 'Stop'])
    expect((await handleHook(core, () => payload(event, { cwd }))).answer).toBeNull();
  core.store.close();

  expect(box.legion(['doctor']).stdout).toMatch(/FAIL +store .*corrupt.*\n.*--restore latest/);
  box.ok(['doctor', '--restore', 'latest']);
  expect(await recall({ latest: true })).toMatchObject([{ text: 'kept' }]);
  expect(await gate(1)).toMatchObject({ state: 'failed' });
});

test('a store that was deleted on purpose starts empty', async () => {
  const { store, recall } = await closedStore();
  fs.rmSync(store);
  expect(await recall({ latest: true })).toEqual([]);
});

test('no other user can open a lock, and so hold it', () => {
  const file = `${createWork().box.home}/a.lock`;
  tryLock(file).release();
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
});
