import { expect, test } from 'vitest';
import { DAY } from '../../../../main/core/platform/clock.ts';
import { pauseWakes } from '../../../../main/core/watch/controls.ts';
import { readState } from '../../../../main/core/watch/state.ts';
import { oldTime } from '../../../support/legion-db.ts';
import { ids } from '../../../support/team.ts';
import { countOf, createMove, TOKEN } from './scene.ts';

test('a reflection keeps its id, time, chain, boosts and place in the archive', async () => {
  const { old, bringIn, view, call, recall } = createMove();
  const root = old.reflect('Retries need jitter', {
    ...{ created_at: '2026-03-01T09:30:00.123456789+02:00', domain: 'Network', tags: 'http, retry,http' },
    ...{ recall_count: 3, last_recalled_at: '2026-04-01T00:00:00+00:00' },
  });
  const link = old.reflect('Full jitter beats equal jitter', { parent_id: root.id, archived_at: oldTime() });
  const orphan = old.reflect('Where was I', { parent_id: 'a-forgotten-id', domain: 'snooze' });
  await bringIn();

  expect(await view(root.id)).toMatchObject({
    ...{ created_at: '2026-03-01T07:30:00.123Z', domain: 'network', tags: ['http', 'retry'] },
    ...{ recall_count: 3, last_recalled_at: '2026-04-01T00:00:00.000Z' },
  });
  expect(ids(await call('memory.chain', { id: link.id }))).toEqual([root.id, link.id]);
  expect(ids(await recall({ context: 'jitter' }))).toEqual([root.id]);
  expect(await view(orphan.id)).toMatchObject({ parent_id: 'a-forgotten-id', domain: 'checkpoint' });
});

test('tombstones and unfit rows are named with the reason, and the rest come in', async () => {
  const { old, bringIn, rows } = createMove();
  const gone = old.reflect('Deleted', { deleted_at: oldTime() });
  const blank = old.reflect(' \n');
  const timeless = old.reflect('When?', { created_at: 'soon' });
  const good = old.reflect('Fine', { last_recalled_at: 'never', recall_count: 'many' });
  const { skipped } = await bringIn();
  expect(Object.fromEntries(skipped.map(({ reason, keys }) => [reason, keys]))).toEqual({
    'it was deleted there': [gone.id],
    'its text is empty': [blank.id],
    'its created_at is unreadable': [timeless.id],
  });
  expect(ids(rows('reflections'))).toEqual([good.id]);
});

test('secrets are masked and counted, and names are spelt as they are here', async () => {
  const { old, bringIn, reflect, rows } = createMove();
  await reflect('Ours');
  old.reflect(`Deploy with ${TOKEN}`, { repo: 'API' });
  old.post('Meatbag', 'Lunch');
  old.reflect('Odd', { repo: 'a,b' });
  const report = await bringIn();
  expect(report).toMatchObject({ masked: 1, notes: [expect.stringContaining('under a-b')] });
  expect(rows('reflections').map(({ repo, text }) => `${repo}: ${text}`)).toEqual([
    'api: Ours',
    'api: Deploy with [masked GitHub token]',
    'operator: Lunch',
    'a-b: Odd',
  ]);
});

test('of several identity roots the newest stands, and the others are archived', async () => {
  const { old, bringIn, view } = createMove();
  const first = old.reflect('I am the API', { domain: 'identity' });
  old.reflect('I also keep the schema', { domain: 'identity', parent_id: first.id });
  const dangling = old.reflect('I was someone', { domain: 'identity', parent_id: 'gone' });
  const newest = old.reflect('I am the platform', { domain: 'identity' });
  const settled = [{ repo: 'api', root: newest.id, archived: [dangling.id, first.id] }];
  expect((await bringIn({ 'dry-run': true })).identities).toEqual(settled);
  expect((await bringIn()).identities).toEqual(settled);
  expect(await view(first.id)).toMatchObject({ parent_id: null, archived_at: expect.any(String) });
  expect(await view(dangling.id)).toMatchObject({ parent_id: 'gone', archived_at: expect.any(String) });
  expect(await bringIn()).toMatchObject({ changed: 0, identities: [] });
});

test('a root that has gone from the source is archived, and restoring it holds', async () => {
  const { old, bringIn, view, call } = createMove();
  old.reflect('A lesson');
  const [api, web] = ['api', 'web'].map((repo) => old.reflect('I was', { repo, domain: 'identity' }).id);
  await bringIn();
  old.db.exec("DELETE FROM reflections WHERE domain = 'identity'");
  const rebuilt = old.reflect('I am rebuilt', { domain: 'identity' });
  expect((await bringIn()).identities).toEqual([
    { repo: 'api', root: rebuilt.id, archived: [api] },
    { repo: 'web', root: null, archived: [web] },
  ]);
  expect(await view(api)).toMatchObject({ parent_id: null, archived_at: expect.any(String) });
  await call('memory.restore', { id: web });
  expect((await bringIn()).identities).toEqual([]);
});

test('an identity written here stays the root', async () => {
  const { old, bringIn, reflect } = createMove();
  const ours = await reflect('I am new', { whoami: true });
  const theirs = old.reflect('I am old', { domain: 'identity', created_at: oldTime(DAY) });
  expect((await bringIn()).identities).toMatchObject([{ root: ours, archived: [theirs.id] }]);
});

test('a second run adds new rows, further boosts and changes made there', async () => {
  const { old, bringIn, view, call } = createMove();
  const [boosted, archived] = [old.reflect('One', { recall_count: 2 }), old.reflect('Two')];
  old.reflect('Three');
  await bringIn();
  await call('memory.boost', { id: boosted.id });
  old.update('reflections', boosted.id, { recall_count: 4, last_recalled_at: oldTime(-DAY) });
  old.update('reflections', archived.id, { archived_at: oldTime(), domain: 'ops' });
  old.reflect('Four');

  expect(countOf(await bringIn(), 'reflections')).toMatchObject({ added: 1, updated: 2, known: 1 });
  expect((await view(boosted.id)).recall_count).toBe(5);
  expect(await view(archived.id)).toMatchObject({ domain: 'ops', archived_at: expect.any(String) });
  expect((await bringIn()).changed).toBe(0);
});

test('a second run undoes nothing that was forgotten, restored or retagged here', async () => {
  const { old, bringIn, view, call, core, rows } = createMove();
  const forgotten = old.reflect('Forget me');
  const changed = old.reflect('Change me', { archived_at: oldTime(), domain: 'a' });
  await bringIn();
  await call('memory.forget', { id: forgotten.id });
  await call('memory.restore', { id: changed.id });
  await call('memory.retag', { id: changed.id, 'set-domain': 'here' });
  // As `cleanup` does in time.
  core.store.write((tx) => tx.run('DELETE FROM deletions'));
  old.update('reflections', forgotten.id, { recall_count: 1 });
  old.update('reflections', changed.id, { recall_count: 1, domain: 'there' });

  await bringIn();
  expect(ids(rows('reflections'))).toEqual([changed.id]);
  expect(await view(changed.id)).toMatchObject({ archived_at: null, domain: 'here', recall_count: 1 });
});

test('rows that are here by another road are not doubled, nor are their boosts', async () => {
  const { old, bringIn, view, core } = createMove();
  const note = old.reflect('One', { recall_count: 2 });
  await bringIn();
  core.store.write((tx) => tx.run('DELETE FROM imported'));
  expect((await bringIn()).changed).toBe(0);
  old.update('reflections', note.id, { recall_count: 3 });
  await bringIn();
  expect((await view(note.id)).recall_count).toBe(3);
});

test('a dry run counts what a run does, and changes nothing', async () => {
  const { old, bringIn, rows } = createMove();
  const ask = old.post('web', '@api question -- Why?');
  old.handled(ask, 'api');
  old.drained('api', ask);
  const dry = await bringIn({ 'dry-run': true });
  for (const table of ['changes', 'imported', 'mailboxes', 'watch_state']) expect(rows(table)).toEqual([]);
  expect(dry.changed).toBe(3);
  expect(await bringIn()).toEqual({ ...dry, dry_run: false, wakes_paused: true });
});

test('wakes are paused before the first row, until the operator resumes, and again only by new rows', async () => {
  const { old, bringIn, rows, call } = createMove();
  old.post('web', '@api question -- Why?');
  expect((await bringIn()).wakes_paused).toBe(true);
  expect(rows('changes')[0]).toMatchObject({ table_name: 'watch_state', key: 'pause' });
  await call('watch.resume');
  expect((await bringIn()).wakes_paused).toBe(false);
});

test("the app's own pause, which its next start lifts, becomes the operator's", async () => {
  const { old, bringIn, core } = createMove();
  pauseWakes({ ...core, actor: { kind: 'operator' } }, 'quit');
  old.reflect('A note');
  await bringIn();
  expect(readState(core, 'pause').by).toBe('operator');
});

test('an import that fails midway keeps its batches, and the next one finishes it', async () => {
  const { old, bringIn, attempt, core, rows } = createMove();
  old.db.transaction(() => {
    for (let n = 0; n < 4500; n++) old.reflect(`Note ${n}`);
  })();
  const sql = (text) => core.store.write((tx) => tx.run(text));
  sql(
    "CREATE TRIGGER fault BEFORE INSERT ON reflections WHEN new.text = 'Note 4400' BEGIN SELECT raise(ABORT, 'fault'); END",
  );
  expect((await attempt('transfer.from-legion')).ok).toBe(false);
  sql('DROP TRIGGER fault');
  expect(countOf(await bringIn(), 'reflections')).toMatchObject({ added: 500, known: 4000 });
  expect(rows('reflection_index_docsize')).toHaveLength(4500);
});

test('what is written there under a name that was renamed here comes in under the new one', async () => {
  const { old, bringIn, call, view, pending } = createMove();
  old.reflect('Before');
  await bringIn();
  await call('upkeep.rename', { from: 'api', to: 'platform' });
  const [note, ask] = [old.reflect('After'), old.post('web', '@api question -- Why?')];
  await bringIn();
  expect((await view(note.id)).repo).toBe('platform');
  expect(ids(await pending('platform'))).toEqual([ask.id]);
});
