import fs from 'node:fs';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { indexDrift } from '../../../main/core/memory/search-index.ts';
import { createTeam, ids } from '../../support/team.ts';

test('each boost adds a tenth to the score, and recalling adds nothing', async () => {
  const { reflect, recall, call } = createTeam();
  const id = await reflect('cache');
  await recall({ context: 'cache' });
  for (let count = 1; count <= 5; count++)
    expect(await call('memory.boost', { id })).toEqual({ id, recall_count: count });
  expect(await recall({ context: 'cache' })).toMatchObject([{ score: 1.5, recall_count: 5 }]);
});

test('a chain shows every branch, from any of its links', async () => {
  const { reflect, call } = createTeam();
  const root = await reflect('root');
  const left = await reflect('left', { follows: root });
  const right = await reflect('right', { follows: root, repo: 'web' });
  const leaf = await reflect('leaf', { follows: left });
  for (const id of [root, leaf, right]) {
    expect((await call('memory.chain', { id })).map(({ text, depth }) => `${depth} ${text}`)).toEqual([
      '0 root',
      '1 left',
      '2 leaf',
      '1 right',
    ]);
  }
});

describe('retag', () => {
  test('moves or clears the domain, and keeps the id, parent, boosts and search', async () => {
    const { reflect, recall, call } = createTeam();
    const parent_id = await reflect('first');
    const id = await reflect('cache', { domain: 'auth', follows: parent_id });
    await call('memory.boost', { id });
    expect(await call('memory.retag', { id, 'set-domain': 'ops' })).toEqual({ id, from: 'auth', to: 'ops' });
    expect(await recall({ context: 'cache' })).toMatchObject([
      { id, parent_id, domain: 'ops', recall_count: 1 },
    ]);
    await call('memory.retag', { id, 'set-domain': 'None' });
    expect(await recall({ id })).toMatchObject([{ domain: null }]);
  });

  test.each(['identity', 'workflow'])('keeps the last live %s root in its domain', async (domain) => {
    const { reflect, refusal } = createTeam();
    const id = await reflect('root', { domain });
    await reflect('link', { domain, follows: id });
    expect(await refusal('memory.retag', { id, 'set-domain': 'none' })).toContain(`last live ${domain} root`);
  });

  test('lets one of two workflow roots go, makes no second identity root, and leaves the archive alone', async () => {
    const { reflect, refusal, call } = createTeam();
    await reflect('me', { whoami: true });
    await reflect('one', { domain: 'workflow' });
    const id = await reflect('two', { domain: 'workflow' });
    expect(await refusal('memory.retag', { id, 'set-domain': 'identity' })).toContain(
      'already has an identity root',
    );
    expect(await call('memory.retag', { id, 'set-domain': 'none' })).toMatchObject({
      from: 'workflow',
      to: null,
    });
    await call('memory.forget', { id, persist: true });
    expect(await refusal('memory.retag', { id, 'set-domain': 'ops' })).toContain('is archived');
  });
});

describe('forget', () => {
  const filesWith = ({ store }, word) =>
    [store, `${store}-wal`].filter((file) => fs.readFileSync(file).includes(word));
  const filler = (from, count) =>
    Array.from({ length: count }, (_, n) => ((from + n) * 7919).toString(36)).join(' ');

  test.each([
    ['a short note', 5],
    ['a note of many pages', 3000],
    ['a very long note', 40_000],
  ])('leaves no byte of %s in the store, its index or its log', async (_kind, words) => {
    const { core, reflect, recall, post, call } = createTeam();
    const crowd = async (from) => {
      for (let n = from; n < from + 100; n++) await reflect(filler(n * 20, 20), { force: true });
    };
    await crowd(0);
    const id = await post('api', `@web info {k: zzqxjkv} ${filler(9000, words)} zzqxjkv`, {
      tags: 'zzqxjkv',
    });
    await crowd(100);
    await call('memory.boost', { id });
    await call('memory.retag', { id, 'set-domain': 'ops' });
    await call('memory.forget', { id, persist: true });
    expect(filesWith(core.config.paths, 'qxjkv')).not.toEqual([]);
    await call('memory.forget', { id });
    expect(filesWith(core.config.paths, 'qxjkv')).toEqual([]);
    expect(await recall({ context: 'zzqxjkv', 'include-archives': true })).toEqual([]);
    expect(indexDrift(core)).toBe(0);
    expect(core.store.column('PRAGMA integrity_check')).toEqual(['ok']);
    expect(core.store.column('SELECT key FROM deletions')).toEqual([id]);
  });

  test('still erases in place after a reindex, and after a very long note went', async () => {
    const { core, reflect, call } = createTeam();
    await reflect('other');
    for (const before of [
      () => call('search.reindex'),
      async () => call('memory.forget', { id: await reflect(filler(0, 40_000)) }),
    ]) {
      await before();
      await call('memory.forget', { id: await reflect('zzqxjkv') });
      expect(filesWith(core.config.paths, 'qxjkv')).toEqual([]);
    }
  });

  test('says where a copy may be left: in the log that a reader holds, and in backups', async () => {
    const { box, core, reflect, notices } = createTeam();
    const { store, backups } = core.config.paths;
    const id = await reflect('one');
    box.write(`${backups}/old.sqlite`, '');
    const reader = new Database(store);
    onTestFinished(() => void reader.close());
    reader.exec('BEGIN; SELECT * FROM reflections');
    expect(await notices('memory.forget', { id })).toEqual([
      expect.stringContaining('-wal'),
      expect.stringContaining(backups),
    ]);
  });

  test('with --repo refuses a reflection of another repo', async () => {
    const { reflect, refusal, call } = createTeam();
    const id = await reflect('one');
    expect(await refusal('memory.forget', { id, repo: 'web' })).toMatch(/^ReflectionRepoMismatch/);
    expect(await call('memory.forget', { id, repo: 'API' })).toEqual({ id, repo: 'api', archived: false });
    expect(await refusal('memory.view', { id })).toMatch(/^ReflectionNotFound/);
  });

  test('of a middle link keeps the chain whole, and the identity at one root', async () => {
    const { reflect, call } = createTeam();
    const root = await reflect('one', { whoami: true });
    const middle = await reflect('two', { whoami: true, follows: root });
    const last = await reflect('three', { whoami: true, follows: middle });
    await call('memory.forget', { id: middle });
    expect(ids(await call('memory.chain', { id: last }))).toEqual([root, last]);
    expect(ids((await call('memory.whoami', { repo: 'api' })).reflections)).toEqual([root]);
  });

  test('of an identity root makes its first link the one root', async () => {
    const { reflect, call } = createTeam();
    const follows = await reflect('root', { whoami: true });
    const links = [
      await reflect('one', { whoami: true, follows }),
      await reflect('two', { whoami: true, follows }),
    ];
    await call('memory.forget', { id: follows });
    expect(ids((await call('memory.whoami', { repo: 'api' })).reflections)).toEqual([links[0]]);
    expect(ids(await call('memory.chain', { id: links[1] }))).toEqual(links);
  });

  test('of a retired identity root does not bring its links back beside the new one', async () => {
    const { reflect, call } = createTeam();
    const follows = await reflect('old', { whoami: true });
    for (const text of ['one', 'two']) await reflect(text, { whoami: true, follows });
    await call('memory.forget', { id: follows, persist: true });
    const root = await reflect('new', { whoami: true });
    await call('memory.forget', { id: follows });
    expect(ids((await call('memory.whoami', { repo: 'api' })).reflections)).toEqual([root]);
  });
});

test('restore brings an archived note back into search, but never a second identity root', async () => {
  const { reflect, recall, call, refusal } = createTeam();
  const id = await reflect('cache');
  expect(await refusal('memory.restore', { id })).toContain('is not archived');
  await call('memory.forget', { id, persist: true });
  expect(await recall({ context: 'cache' })).toEqual([]);
  await call('memory.restore', { id });
  expect(ids(await recall({ context: 'cache' }))).toEqual([id]);

  const old = await reflect('the old me', { whoami: true });
  await call('memory.forget', { id: old, persist: true });
  await reflect('someone new', { whoami: true });
  expect(await refusal('memory.restore', { id: old })).toContain('already has an identity root');
});
