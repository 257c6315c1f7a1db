import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { search } from '../../../main/core/memory/search.ts';
import { indexDrift } from '../../../main/core/memory/search-index.ts';
import { DAY } from '../../../main/core/platform/clock.ts';
import { ALL_TIME } from '../../../main/core/platform/dates.ts';
import { MAX_TEXT_BYTES } from '../../../main/core/platform/text.ts';
import { anyText } from '../../support/property.ts';
import { createTeam, ids, texts } from '../../support/team.ts';

const FOUND_BY = [
  ['Passkeys land on feat/auth-passkeys', 'feat/auth-passkeys', 'passkey'],
  ['The C++ build needs clang', 'C++'],
  ['The C# client is generated', 'c#'],
  ['Plain C has pointers', 'C'],
  [
    'It printed error: "x is undefined',
    'error: "x',
    'error:* AND (undefined',
    'NEAR(undefined',
    '^undefined',
    '-undefined',
  ],
  ['Add NOT NULL later', 'NOT'],
  ['清除缓存后重试', '缓存', '缓', '清除缓存'],
  ['キャッシュを削除する', 'キャッシュ'],
  ['Call refreshAccessToken first', 'access token', 'refreshaccesstoken', 'refresh_access_token'],
  ['Le résumé de Zoë', 'resume', 'ZOE', 're\u0301sume\u0301'],
  ['Ошибка сборки', 'ошибка'],
  ['שָׁלוֹם עולם', 'שלום'],
  ['كِتَاب جديد', 'كتاب'],
  ['Retrying migrations works', 'retry migration'],
  ['Prefer a ??= b 🎉', '??=', '🎉'],
];

test.each(FOUND_BY)('"%s" is the first hit for "%s" and its other spellings', async (text, ...queries) => {
  const { reflect, recall } = createTeam();
  for (const [note] of FOUND_BY) await reflect(note);
  for (const context of queries) expect((await recall({ context }))[0]?.text, context).toBe(text);
});

test('any text is a valid query, and finds a note of that text', async () => {
  const { core, reflect, view } = createTeam();
  for (const [n, text] of [...(await fc.sample(anyText, { seed: 7, numRuns: 150 }))].entries()) {
    if (!text.replaceAll('\0', '').trim()) continue;
    const note = await view(await reflect(text, { repo: `r${n}` }));
    expect(ids(search(core, note.text, { repo: note.repo, shelf: 'hot', range: ALL_TIME }, 1)), text).toEqual(
      [note.id],
    );
  }
});

test("a query finds tags, and neither another repo's notes nor the index's own tokens", async () => {
  const { reflect, recall } = createTeam();
  const id = await reflect('Clear it', { tags: 'caching' });
  await reflect('caching', { repo: 'apis' });
  expect(ids(await recall({ context: 'caching' }))).toEqual([id]);
  for (const context of ['', ' ', 'api', '#6170690', '#archived'])
    expect(await recall({ context })).toEqual([]);
});

test('a pasted log finds the note that has its one rare word', async () => {
  const { reflect, recall } = createTeam();
  const common = Array.from({ length: 40 }, (_, n) => String(1000 + n)).join(' ');
  for (let n = 0; n < 8; n++) await reflect(common, { force: true });
  const id = await reflect('ECONNRESET means the proxy restarted');
  expect((await recall({ context: `${common} ECONNRESET` }))[0].id).toBe(id);
});

test('an old note with one faded boost still leads a crowd of its equals', async () => {
  const { reflect, recall, call, advance } = createTeam();
  const id = await reflect('clear the cache');
  await call('memory.boost', { id });
  advance(400 * DAY);
  for (let n = 0; n < 60; n++) await reflect('clear the cache', { force: true });
  expect(await recall({ context: 'cache', limit: 1 })).toMatchObject([{ id, score: 1.01 }]);
});

test('a crowd of notes with faded boosts does not hide a fresher one that scores higher', async () => {
  const { reflect, recall, call, advance } = createTeam();
  for (let n = 0; n < 30; n++) {
    const id = await reflect('clear the cache', { force: true });
    for (const _ of [1, 2]) await call('memory.boost', { id });
  }
  advance(400 * DAY);
  const id = await reflect('clear the cache');
  await call('memory.boost', { id });
  expect(ids(await recall({ context: 'cache', limit: 1 }))).toEqual([id]);
});

test('a mebibyte of words is searchable to its end, and is itself a query', async () => {
  const { reflect, recall } = createTeam();
  const text = `${'the build fails again '.repeat(50_000)} zanzibar`.slice(-MAX_TEXT_BYTES);
  const id = await reflect(text);
  for (const context of ['zanzibar', text]) expect(ids(await recall({ context }))).toEqual([id]);
});

test.each([
  ['emptied', 'DELETE FROM reflection_index'],
  ['left behind by an edit', "UPDATE reflections SET text = text || ' edited'"],
])('reindex mends an index that was %s, and keeps archived notes apart', async (_how, damage) => {
  const { core, reflect, recall, call } = createTeam();
  const hot = await reflect('hot cache');
  const cold = await reflect('cold cache');
  await call('memory.forget', { id: cold, persist: true });
  core.store.write((tx) => tx.run(damage));
  expect(await call('search.reindex')).toEqual({ reflections: 2, documents: 0 });
  const context = texts(await recall({ latest: true }))[0]
    .split(' ')
    .at(-1);
  expect(ids(await recall({ context }))).toEqual([hot]);
  expect(ids(await recall({ context, archives: true }))).toEqual([cold]);
  expect(indexDrift(core)).toBe(0);
});
