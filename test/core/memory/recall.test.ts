import { expect, test } from 'vitest';
import { renderConsult, renderRecall } from '../../../main/core/memory/render.ts';
import { DAY } from '../../../main/core/platform/clock.ts';
import { createTeam, ids, texts } from '../../support/team.ts';

test('recall gives five and consult three, unless told otherwise', async () => {
  const { reflect, recall, call } = createTeam();
  for (let n = 0; n < 7; n++) await reflect(`cache ${n}`);
  expect(await recall({ context: 'cache' })).toHaveLength(5);
  expect(await recall({ context: 'cache', limit: 6 })).toHaveLength(6);
  expect((await call('memory.consult', { context: 'cache' })).reflections).toHaveLength(3);
  expect((await call('memory.consult', { context: 'cache', limit: 4 })).reflections).toHaveLength(4);
});

test('--latest lists reflections and not posts, and --domain lists one domain, newest first', async () => {
  const { reflect, post, recall } = createTeam();
  await reflect('one', { domain: 'Auth' });
  await reflect('two');
  await post('api', 'three', { domain: 'auth' });
  expect(await recall({ latest: true })).toMatchObject([{ text: 'two', score: 0 }, { text: 'one' }]);
  expect(texts(await recall({ domain: 'AUTH' }))).toEqual(['three', 'one']);
});

test('--min-score drops weak hits, and does not apply to --id', async () => {
  const { reflect, recall } = createTeam();
  const strong = await reflect('stale cache');
  const weak = await reflect('a cache and many other things besides');
  expect(ids(await recall({ context: 'stale cache' }))).toEqual([strong, weak]);
  expect(ids(await recall({ context: 'stale cache', 'min-score': 0.9 }))).toEqual([strong]);
  expect(ids(await recall({ id: weak, 'min-score': 0.9 }))).toEqual([weak]);
});

test.each([{ context: 'cache' }, { context: '=>' }, { latest: true }, { domain: 'ops' }])(
  'dates and shelves filter %o before its limit',
  async (mode) => {
    const { reflect, recall, call, advance } = createTeam();
    const note = () => reflect('cache =>', { domain: 'ops' });
    const [cold, old] = [await note(), await note()];
    await call('memory.forget', { id: cold, persist: true });
    advance(10 * DAY);
    const fresh = await note();
    const found = async (flags) => ids(await recall({ ...mode, ...flags }));
    expect(await found({})).toEqual([fresh, old]);
    expect(await found({ since: '1w' })).toEqual([fresh]);
    expect(await found({ until: '3d', limit: 1 })).toEqual([old]);
    expect(await found({ on: (await recall({ id: old }))[0].created_at.slice(0, 10) })).toEqual([old]);
    expect(await found({ archives: true })).toEqual([cold]);
    expect(await found({ 'include-archives': true })).toEqual([fresh, old, cold]);
  },
);

test('a tier names the way to the rest only where it cut something', async () => {
  const { reflect, call } = createTeam();
  const long = await reflect('Cache one. Two.\n\nThree.');
  await reflect('Cache whole.');
  const shown = async (input) =>
    renderRecall(await call('memory.recall', { repo: 'api', latest: true, ...input }), input);
  const marker = `  ↳ truncated -- full text: \`legion recall --repo api --id ${long}\``;
  expect((await shown({ tier: 'card' })).split('\n').slice(2)).toEqual([
    `- Cache one. (id: ${long}, score: 0.00)`,
    marker,
  ]);
  expect(await shown({ tier: 'gist' })).toContain(`- Cache one. Two. (id: ${long}, score: 0.00)\n${marker}`);
  expect(await shown({ tier: 'full' })).not.toContain('truncated');
});

test.each([
  [0, ''],
  [1, '😀'],
  [2, '😀😀'],
  [4, '😀...'],
  [5, '😀😀😀😀😀'],
])('--preview %i gives "%s"', async (preview, text) => {
  const { reflect, recall } = createTeam();
  await reflect('😀😀😀😀😀');
  expect(texts(await recall({ latest: true, preview }))).toEqual([text]);
});

test("consult finds every repo's reflections and posts, even expired, with a marker for the hit's own repo", async () => {
  const { reflect, post, call, advance } = createTeam();
  const old = await post('web', 'Webhooks retry');
  advance(10 * DAY);
  const fresh = await reflect('Webhooks repeat. Dedupe them.', { repo: 'my api' });
  const found = await call('memory.consult', { context: 'webhooks', tier: 'card' });
  expect(ids(found.reflections)).toEqual([old, fresh]);
  expect(renderConsult(found)).toContain(`\`legion recall --repo 'my api' --id ${fresh}\``);
  expect(ids((await call('memory.consult', { context: 'webhooks', since: '7d' })).reflections)).toEqual([
    fresh,
  ]);
});

test('--id fails by name for an unknown id, another repo and an archived note', async () => {
  const { reflect, refusal, recall, call } = createTeam();
  const id = await reflect('one');
  expect(await refusal('memory.recall', { repo: 'api', id: 'ffffffff' })).toMatch(/^ReflectionNotFound/);
  expect(await refusal('memory.recall', { repo: 'web', id })).toMatch(
    /^ReflectionRepoMismatch.*belongs to api/,
  );
  await call('memory.forget', { id, persist: true });
  expect(await refusal('memory.recall', { repo: 'api', id })).toContain('--include-archives');
  expect(ids(await recall({ id, archives: true }))).toEqual([id]);
});

test('a prefix of one id finds it, and a shared prefix is refused with both named', async () => {
  const { reflect, refusal, view } = createTeam();
  const [first, second] = [await reflect('one'), await reflect('two')];
  expect((await view(first.slice(0, 30).toUpperCase())).id).toBe(first);
  const message = await refusal('memory.boost', { id: first.slice(0, 4) });
  expect(message).toMatch(/^AmbiguousId/);
  for (const id of [first, second]) expect(message).toContain(id);
  for (const id of ['0', '%', '____'])
    expect(await refusal('memory.forget', { id })).toMatch(/^ReflectionNotFound/);
});

test.each([
  { id: 'abcd', context: 'x' },
  { id: 'abcd', domain: 'x' },
  { id: 'abcd', latest: true },
  { domain: 'x', context: 'x' },
  { domain: 'x', latest: true },
  { latest: true, tier: 'card', preview: 0 },
  { latest: true, archives: true, 'include-archives': true },
  {},
])('recall with %o is a usage error', async (input) => {
  expect(await createTeam().refusal('memory.recall', { repo: 'api', ...input })).toMatch(/^Usage/);
});

test('browsing pages through previews, by repo, domain and words', async () => {
  const { reflect, call } = createTeam();
  const auth = await reflect(`cache ${'x'.repeat(900)}`, { domain: 'auth' });
  const web = await reflect('cache', { repo: 'web', domain: 'ui' });
  expect(await call('memory.browse', { limit: 1 })).toMatchObject({ reflections: [{ id: web }], more: true });
  expect(await call('memory.browse', { context: 'cache', domain: 'Auth' })).toMatchObject({
    reflections: [{ id: auth }],
    more: false,
  });
  expect(texts((await call('memory.browse', { repo: 'api' })).reflections)[0]).toHaveLength(400);
  expect(await call('memory.domains')).toEqual(['auth', 'ui']);
});
