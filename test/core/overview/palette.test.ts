import { expect, test } from 'vitest';
import { createCore } from '../../support/core.ts';
import { createShelf, memoSchema } from '../../support/documents.ts';
import { loadSpy } from '../../support/loaded.ts';

const ACTIONS = [{ id: 'board', title: 'Board', keywords: 'go open' }];
const shown = (parts) => parts.map((part, index) => (index % 2 ? `[${part}]` : part)).join('');

function createPalette() {
  const team = createShelf();
  /** The hits as `<kind>: <title>`, with the marks in brackets. */
  const find = async (query) =>
    (await team.call('overview.palette', { query, actions: ACTIONS })).groups.flatMap(({ kind, hits }) =>
      hits.map(({ title }) => `${kind}: ${shown(title)}`),
    );
  return { ...team, find };
}

test('one query finds every kind, in groups', async () => {
  const { find, reflect, post, create, call, watch } = createPalette();
  watch({ boardwalk: '' });
  await reflect('The board is slow');
  await post('web', '@api info -- Boarding starts');
  await create({ title: 'Paint the board' });
  await call('tasks.create', { from: 'web', to: 'api', text: 'Sand the board' });
  const payload = JSON.stringify(memoSchema({ title: 'Board rules' }));
  await call('documents.create', { 'doc-type': 'schema', owner: 'api', payload });
  expect(await find('boa')).toEqual([
    'action: [Boa]rd',
    'agent: [boa]rdwalk',
    'card: Sand the [boa]rd',
    'card: Paint the [boa]rd',
    'document: [Boa]rd rules',
    'reflection: The [boa]rd is slow',
    expect.stringContaining('reflection: [SCHEMA] [Boa]rd rules'),
    'post: [Boa]rding starts',
  ]);
});

test.each([
  ['webh sig', 'Webhooks need a signature', '[Webh]ooks need a [sig]nature'],
  ['the signatire', 'Webhooks need a signature', 'Webhooks need a [signature]'],
  ['cahce', 'Clear the cache', 'Clear the [cache]'],
  ['retryCount', 'Raise maxRetryCount', 'Raise max[RetryCount]'],
  ['maxretry', 'Raise maxRetryCount', 'Raise [maxRetry]Count'],
  ['GitHub', 'github is down', '[github] is down'],
  ['缓存', '清除缓存后重试', '清除[缓存]后重试'],
  ['cafe', 'The Café menu', 'The [Café] menu'],
  ['c++', 'C and C++', 'C and [C++]'],
  ['needle', `${'hay '.repeat(40)}needle`, `…${'hay '.repeat(14)}[needle]`],
])('"%s" finds and marks "%s"', async (query, text, marked) => {
  const { find, reflect } = createPalette();
  await reflect(text);
  await reflect('Something else, 存在');
  expect(await find(query)).toEqual([`reflection: ${marked}`]);
});

test('every word must match, a number exactly, and guesses give way to enough real matches', async () => {
  const { find, reflect } = createPalette();
  for (const text of ['cart 4041', 'card one', 'card two', 'card three']) await reflect(text);
  expect(await find('card')).toHaveLength(3);
  for (const query of ['card zebra', '4042', '"(*']) expect(await find(query)).toEqual([]);
});

test('what is named by its id comes first', async () => {
  const { find, reflect, create } = createPalette();
  await create({ title: 'The first' });
  await create({ title: 'The api answers 1 in 10' });
  const id = await reflect('The api has 1 fault');
  expect((await find('API#1'))[0]).toBe('card: The first');
  expect(await find(id)).toEqual([expect.stringMatching(/^reflection: /)]);
});

test('a match in a title comes before one beside a title', async () => {
  const { find, reflect } = createPalette();
  await reflect('I print labels', { whoami: true });
  expect(await find('label')).toEqual(['reflection: I print [label]s', 'agent: api']);
});

test('it follows what another connection writes, archives, deletes and renames', async () => {
  const { box, find, reflect, watch } = createPalette();
  const other = createCore({ box });
  const first = await reflect('otter one');
  expect(await find('otter')).toHaveLength(1);
  const second = await other.idOf('memory.reflect', { repo: 'api', text: 'otter two' });
  await other.call('memory.forget', { id: first, persist: true });
  expect(await find('otter')).toEqual(['reflection: [otter] two']);
  await other.call('upkeep.rename', { from: 'api', to: 'gateway' });
  expect(await find('gateway')).toEqual(['agent: [gateway]', 'reflection: otter two']);
  await other.call('memory.forget', { id: second });
  watch({ otters: '' });
  expect(await find('otter')).toEqual(['agent: [otter]s']);
});

test('with nothing typed it gives the newest, and it holds only so many', async () => {
  const { core, find, reflect } = createPalette();
  await reflect('ancient');
  expect(await find('ancient')).toHaveLength(1);
  core.store.write((tx) => {
    tx.run(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
      INSERT INTO reflections (id, origin, hlc, created_at, repo, audience, tags, text)
      SELECT 'n' || i, 'o', i, '2999-01-01', 'api', 'self', '', 'note ' || i FROM n`);
    tx.changed('reflections', '*');
  });
  expect(await find(' ')).toEqual([2000, 1999, 1998].map((n) => `reflection: note ${n}`));
  expect(await find('ancient')).toEqual([]);
});

test('no command loads MiniSearch', () => {
  const { box } = createPalette();
  const loads = (mark, args) => loadSpy(box, box.legion, mark)(args);
  expect(loads('overview.palette', ['needs'])).toBe(true);
  expect(loads('MiniSearch: duplicate ID', ['needs'])).toBe(false);
});
