import fs from 'node:fs';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY } from '../../../main/core/platform/clock.ts';
import { tick } from '../../../main/core/store/facts.ts';
import { changeReader, followChanges } from '../../../main/core/store/follow.ts';
import { MIGRATIONS } from '../../../main/core/store/migrations/index.ts';
import { createTeam, ids } from '../../support/team.ts';

test('the store, its log and its folder are closed to other users', async () => {
  const { core, reflect } = createTeam();
  await reflect('x');
  const { data, store } = core.config.paths;
  expect([data, store, `${store}-wal`].map((file) => fs.statSync(file).mode & 0o777)).toEqual([
    0o700, 0o600, 0o600,
  ]);
});

test('a failed inner write takes back its rows and its after-commit actions, and the outer one goes on', () => {
  const { store } = createTeam().core;
  const done = [];
  const add = (tx, name) => {
    tx.run('INSERT INTO repos VALUES (@name)', { name });
    tx.afterCommit(() => done.push(name));
  };
  store.write((tx) => {
    add(tx, 'kept');
    expect(() => store.write(() => [add(tx, 'dropped'), add(tx, 'kept')])).toThrow(/UNIQUE/);
    expect(done).toEqual([]);
  });
  expect([done, store.column('SELECT name FROM repos')]).toEqual([['kept'], ['kept']]);
});

test('the logical clock goes forward when the wall clock goes back', () => {
  const { core, advance } = createTeam();
  const first = tick(core);
  advance(-DAY);
  expect(tick(core)).toMatchObject({ origin: first.origin, hlc: first.hlc + 1 });
});

test('a migration that fails leaves the store as it was', async () => {
  const { box, reflect, recall } = createTeam();
  await reflect('kept');
  const migrations = [...MIGRATIONS, { name: 'bad', sql: 'DELETE FROM reflections; NOT SQL' }];
  expect((await createTeam({ box, store: { migrations } }).attempt('memory.stats')).ok).toBe(false);
  await reflect('still writable');
  expect(await recall({ latest: true })).toHaveLength(2);
});

test('a store from a newer Legion is refused for reading and writing, and left untouched', async () => {
  const { core, reflect, refusal } = createTeam();
  await reflect('x');
  core.store.write((tx) => tx.run('PRAGMA user_version = 99'));
  core.store.close();
  const before = fs.readFileSync(core.config.paths.store);
  expect(await refusal('memory.stats')).toMatch(/^StoreTooNew.*format 99.*Upgrade Legion/);
  expect(await refusal('team.post', { repo: 'api', text: 'x' })).toMatch(/^StoreTooNew/);
  expect(fs.readFileSync(core.config.paths.store).equals(before)).toBe(true);
});

test('a full store refuses a write whole, and takes it once there is room', async () => {
  const { core, reflect, recall, attempt } = createTeam();
  const id = await reflect('kept');
  const text = `@nobody info ${'word '.repeat(50_000)}`;
  core.store.get('PRAGMA max_page_count = 1');
  expect(await attempt('team.post', { repo: 'api', text })).toMatchObject({
    error: { code: 'StoreFull' },
    notices: [],
  });
  expect(ids(await recall({ context: 'kept word' }))).toEqual([id]);
  core.store.get('PRAGMA max_page_count = 100000');
  expect((await attempt('team.post', { repo: 'api', text })).ok).toBe(true);
});

test.each([
  ['its header', 0],
  ['its tables', 4096],
])('garbage over %s is called corrupt, and the file is left for rescue', async (_where, offset) => {
  const { core, reflect, refusal } = createTeam();
  await reflect('x');
  core.store.close();
  const file = core.config.paths.store;
  const damaged = fs.readFileSync(file).fill('garbage', offset);
  fs.writeFileSync(file, damaged);
  expect(await refusal('memory.stats')).toMatch(/^StoreCorrupt.*legion doctor/);
  expect(await refusal('memory.reflect', { repo: 'api', text: 'y' })).toMatch(/^StoreCorrupt/);
  core.store.close();
  expect(fs.readFileSync(file).equals(damaged)).toBe(true);
});

test.each([
  ['pages', 'DELETE FROM reflection_index_data WHERE id > 10'],
  ['structure', "UPDATE reflection_index_data SET block = x'ffffffffffffffffff'"],
])('an index with damaged %s says to reindex, which mends it', async (_part, damage) => {
  const { core, reflect, recall, refusal, call } = createTeam();
  const id = await reflect('cache');
  core.store.close();
  new Database(core.config.paths.store).unsafeMode().exec(damage).close();
  expect(await refusal('memory.recall', { repo: 'api', context: 'cache' })).toContain('legion reindex');
  await call('search.reindex');
  expect(ids(await recall({ context: 'cache' }))).toEqual([id]);
});

test('a reader of the change log learns each table once, and that anything may have changed when it fell behind', async () => {
  const { core, reflect, call } = createTeam();
  const id = await reflect('x');
  const read = changeReader(core.store);
  expect(read()).toBeNull();
  for (const _ of [1, 2]) await call('memory.boost', { id });
  expect([read(), read()]).toEqual([{ tables: ['boosts'] }, null]);
  for (const _ of [1, 2]) await call('memory.boost', { id });
  core.store.write((tx) => tx.run('DELETE FROM changes WHERE seq < (SELECT max(seq) FROM changes)'));
  expect(read()).toEqual({ tables: ['*'] });
});

test('a follower hears of a commit on another connection by the bell, without its poll', async () => {
  const { box, core } = createTeam();
  const writer = createTeam({ box });
  const heard = [];
  vi.useFakeTimers({ toFake: ['setInterval'] });
  onTestFinished(followChanges(core.store, core.config.paths, ({ tables }) => heard.push(...tables)));
  vi.useRealTimers();
  await vi.waitFor(
    async () => {
      await writer.post('api', 'hello');
      expect(heard).toContain('posts');
    },
    { timeout: 30_000 },
  );
});
