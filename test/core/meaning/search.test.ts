import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { releaseOwnEngine } from '../../../main/core/meaning/own-engine.ts';
import { noteTerms } from '../../../main/core/memory/terms.ts';
import { DAY } from '../../../main/core/platform/clock.ts';
import { missingModel, NOTES, VITE_QUERY, WITH_MODEL } from '../../support/model.ts';
import { skipWhen } from '../../support/requires.ts';
import { createTeam, ids } from '../../support/team.ts';

skipWhen(missingModel());

async function withNotes(options) {
  const team = createTeam({ env: WITH_MODEL, ...options });
  onTestFinished(() => releaseOwnEngine(team.core));
  const stored = {};
  for (const [name, text] of Object.entries(NOTES)) stored[name] = await team.reflect(text, { force: true });
  return { ...team, ...stored };
}

test('a note on a stale Vite dependency cache is found by a query that shares no word with it', async () => {
  const { box, recall, vite } = await withNotes();
  expect(noteTerms(VITE_QUERY).filter((term) => noteTerms(NOTES.vite).includes(term))).toEqual([]);
  expect(await createTeam({ box }).recall({ context: VITE_QUERY })).toEqual([]);
  expect((await recall({ context: VITE_QUERY }))[0]).toMatchObject({ id: vite, keyword: 0, basis: 'hybrid' });
});

test('a query about nothing in memory finds nothing', async () => {
  const { recall } = await withNotes();
  expect(await recall({ context: 'sourdough recipe for beginners' })).toEqual([]);
});

test('a score is its parts, and stays on the scale that keywords alone have', async () => {
  const { box, call, recall, webhook } = await withNotes();
  expect((await recall({ context: NOTES.webhook }))[0].score).toBeCloseTo(1, 2);
  expect((await createTeam({ box }).recall({ context: NOTES.webhook }))[0].score).toBe(1);

  await call('memory.boost', { id: webhook });
  const [hit] = await recall({ context: 'webhook verification fails' });
  expect(hit.score).toBeCloseTo((0.6 * hit.keyword + 0.4 * hit.meaning) * 1.1, 6);
  const text = box.ok(['recall', '--repo', 'api', '--context', 'webhook verification fails', '--explain'], {
    env: WITH_MODEL,
  });
  expect(text.split('\n')[2]).toBe(
    `  ↳ ${hit.score.toFixed(2)} = (0.6 x keyword 1.00 + 0.4 x meaning ${hit.meaning.toFixed(2)} [cosine ${hit.cosine.toFixed(2)}]) x boost 1.10 [1 boost, decay 1.00]`,
  );
});

test('with --cosine-only, --min-score tests the cosine and not the boosted score', async () => {
  const { call, recall, vite } = await withNotes();
  for (let n = 0; n < 10; n++) await call('memory.boost', { id: vite });
  const query = { context: VITE_QUERY, 'cosine-only': true };
  const [{ score, cosine }] = await recall(query);
  expect(score).toBeCloseTo(2 * cosine, 6);
  expect(ids(await recall({ ...query, 'min-score': cosine - 0.01 }))).toEqual([vite]);
  expect(await recall({ ...query, 'min-score': cosine + 0.01 })).toEqual([]);
});

test('meaning keeps to the repo, the shelf and the dates, and forgetting takes the vector too', async () => {
  const { core, call, recall, advance, vite } = await withNotes();
  const finds = async (input) => ids(await recall({ context: VITE_QUERY, ...input })).includes(vite);
  expect(await finds({ repo: 'web' })).toBe(false);
  expect(ids((await call('memory.consult', { context: VITE_QUERY })).reflections)).toContain(vite);
  advance(3 * DAY);
  expect([await finds({ since: '1d' }), await finds({ since: '1w' })]).toEqual([false, true]);

  await call('memory.forget', { id: vite, persist: true });
  expect([await finds({}), await finds({ archives: true })]).toEqual([false, true]);
  await call('memory.forget', { id: vite });
  expect(await finds({ 'include-archives': true })).toBe(false);
  expect(core.store.number('SELECT count(*) FROM embeddings')).toBe(Object.keys(NOTES).length - 1);
});

test.each([20, 2000])('a long note of %i paragraphs is found by its end', async (paragraphs) => {
  const { call, reflect, recall, vite } = await withNotes();
  await call('memory.forget', { id: vite });
  const filler =
    'The quarterly planning meeting covered hiring, the office move and the travel budget. '.repeat(3);
  const id = await reflect(`${`${filler}\n\n`.repeat(paragraphs)}${NOTES.vite}`, {
    force: true,
  });
  expect((await recall({ context: VITE_QUERY }))[0].id).toBe(id);
});

test('similar gives the nearest notes but for the note itself, from other repos only when asked', async () => {
  const { box, reflect, vite } = await withNotes();
  const twin = await reflect('Webpack kept an outdated build cache after a package upgrade', { repo: 'web' });
  const similar = (...flags) => box.json(['similar', '--id', vite, ...flags], { env: WITH_MODEL });
  expect(ids(similar().reflections).filter((id) => id === vite || id === twin)).toEqual([]);
  expect(similar('--cross-repo', '--limit', '1')).toMatchObject({
    repo: '(all)',
    query: `similar:${vite}`,
    reflections: [{ id: twin, repo: 'web', score: expect.any(Number), created_at: expect.any(String) }],
  });
});

test.each([
  [
    'Database migrations have to be run prior to deploying, or the new code will crash on missing columns',
    true,
  ],
  ['Do not run the database migrations before the deploy, or the new code crashes on missing columns', false],
  ['Seed the database before the tests, or the fixtures are missing', false],
])('%j is a near-duplicate in other words: %s', async (text, isTwin) => {
  const { attempt } = await withNotes();
  const reply = await attempt('memory.reflect', { repo: 'api', text, 'dedupe-mode': 'strict' });
  expect(reply.error?.code).toBe(isTwin ? 'NearDuplicate' : undefined);
});

test('a changed model embeds everything again, and its vectors are never mixed with the old', async () => {
  const { box, core, call, attempt, vite } = await withNotes();
  await call('memory.backfill');
  // The same network with an unknown field appended, which its format allows.
  const folder = path.join(box.home, 'other-model');
  fs.cpSync(WITH_MODEL.LEGION_MODEL_DIR, folder, { recursive: true });
  fs.appendFileSync(path.join(folder, 'onnx/model_quantized.onnx'), Buffer.from([0xf8, 0x07, 0x01]));
  const env = { LEGION_MODEL_DIR: folder };
  expect(box.ok(['backfill'], { env })).toMatch(/^embedded 5 reflections with custom@/);
  expect(core.store.column('SELECT DISTINCT model FROM embeddings')).toEqual([
    expect.stringContaining('custom@'),
  ]);
  expect(box.ok(['backfill'], { env })).toContain('embedded 0 reflections');
  expect(box.ok(['recall', '--repo', 'api', '--context', VITE_QUERY], { env })).toContain(vite);

  const { value, notices } = await attempt('memory.recall', { repo: 'api', context: 'vite' });
  expect([value.reflections[0].basis, notices]).toEqual([
    'keyword',
    [expect.stringContaining('another embedding model')],
  ]);
});

test('behind a large backlog, a search says so, and finds by keyword what has no vector', async () => {
  const { call, attempt, reflect } = await withNotes();
  await call('memory.backfill');
  for (let n = 0; n < 250; n++) await reflect(`Imported note ${n}`, { force: true });
  const id = await reflect('Kafka rebalances stall the consumers', { force: true });
  const { value, notices } = await attempt('memory.recall', { repo: 'api', context: 'kafka' });
  expect(value.reflections[0]).toMatchObject({ id, cosine: null });
  expect(notices).toEqual([expect.stringContaining('251 notes can be found only by keyword')]);
});
