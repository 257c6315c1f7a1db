import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { readWatchedRepos } from '../../../../main/core/agents/watch-file.ts';
import { requireDocument } from '../../../../main/core/documents/document.ts';
import { DAY, HOUR } from '../../../../main/core/platform/clock.ts';
import { budgetOf } from '../../../../main/core/usage/budget.ts';
import { pruneSamples } from '../../../../main/core/usage/health.ts';
import { newestRateLimits, recordRateLimits } from '../../../../main/core/usage/rate-limits.ts';
import { createLegionDb, oldTime } from '../../../support/legion-db.ts';
import { createTeam } from '../../../support/team.ts';
import { countOf, createMove, TOKEN } from './scene.ts';

const task = (rest) => ({ from_repo: 'web', to_repo: 'api', text: 'Add paging', ...rest });

test.each(['early', 'latest'])(
  'tasks of the %s age come in, with the states of the old board',
  async (age) => {
    const { old, bringIn, rows } = createMove(age);
    const states = ['accepted', 'backlog', 'in-review', 'needs-input', 'cancelled', 'delegated', 'deferred'];
    for (const status of states)
      old.add('tasks', task({ status, priority: 'critical', acceptance: 'It pages' }));
    old.add('tasks', task({ status: 'levitating' }));
    expect(countOf(await bringIn(), 'tasks')).toMatchObject({ added: 7, skipped: 1 });
    expect(
      rows('tasks')
        .map(({ status }) => status)
        .join(' '),
    ).toBe('accepted pending accepted blocked cancelled accepted blocked');
    expect(rows('tasks')[1]).toMatchObject({
      ...{ priority: 'high', context: 'acceptance: It pages' },
      note: 'It was backlog in the Rust Legion.',
    });
  },
);

test('a schedule makes up no missed run, and follows edits there until it is edited or deleted here', async () => {
  const { old, bringIn, call } = createMove();
  const base = {
    cron: '*/30m',
    command: 'Stand up',
    repo: 'api',
    next_run: oldTime(-DAY),
    active_start: '09:00',
  };
  const [followed, edited, deleted] = ['a', 'b', 'c'].map((name) => old.add('schedules', { ...base, name }));
  old.add('schedules', { ...base, name: 'd', cron: 'whenever' });
  expect((await bringIn()).skipped).toMatchObject([{ reason: expect.stringContaining('"whenever"') }]);
  const [first] = await call('schedules.list');
  expect(first).toMatchObject({ id: followed.id, enabled: true, active_start: null, tz: 'UTC' });
  expect(Date.parse(first.next_run)).toBeGreaterThan(Date.now());

  await call('schedules.update', { id: edited.id, command: 'Ours' });
  await call('schedules.delete', { id: deleted.id });
  for (const { id } of [followed, edited, deleted]) old.update('schedules', id, { command: 'Theirs' });
  expect(countOf(await bringIn(), 'schedules')).toMatchObject({ updated: 1, known: 1, skipped: 2 });
  expect((await call('schedules.list')).map(({ command }) => command)).toEqual(['Theirs', 'Ours']);
});

test('a document keeps its id, status and revision, and a revision there follows', async () => {
  const { old, bringIn, core, call, rows } = createMove();
  const payload = (title) => JSON.stringify({ title, verification: { criteria: [{ text: 'It sends' }] } });
  const base = { type: 'requirement', owner: 'api', status: 'approved' };
  old.add('documents', { ...base, id: 'FR-EMAIL-003', revision: 4, payload: payload('Send digests') });
  old.add('documents', { ...base, payload: 'not JSON' });
  expect((await bringIn()).skipped).toMatchObject([{ reason: 'its payload is not JSON' }]);
  const criteria = () => JSON.parse(requireDocument(core, 'fr-email-003').payload).verification.criteria;
  const before = criteria();
  expect(before).toEqual([{ id: expect.any(String), text: 'It sends' }]);

  old.update('documents', 'FR-EMAIL-003', { revision: 5, payload: payload('Send newsletters') });
  await bringIn();
  old.update('documents', 'FR-EMAIL-003', { status: 'done' });
  await bringIn();
  expect(rows('document_revisions').map(({ revision }) => revision)).toEqual([4, 5]);
  expect(criteria()).toEqual(before);
  expect(await call('documents.list', { search: 'newsletters' })).toMatchObject([
    { id: 'FR-EMAIL-003', status: 'done', revision: 5 },
  ]);
});

test('old audit rows join the chain, which still verifies', async () => {
  const { old, bringIn, call, reflect, rows } = createMove();
  await call('memory.forget', { id: await reflect('Ours') });
  const merge = () =>
    old.insert('audit_log', {
      ...{ id: v7(), timestamp: oldTime(-DAY), agent: 'api', action: 'merge', outcome: 'overridden' },
      ...{ target_type: 'pr', target_ref: '7', source_type: 'github' },
      details: JSON.stringify({ token: TOKEN, url: 'https://me:one', other: 'two@host' }),
    });
  merge();
  merge();
  await bringIn();
  merge();
  expect(countOf(await bringIn(), 'audit_log')).toMatchObject({ added: 1, known: 2 });
  expect(await call('audit.verify')).toMatchObject({ intact: true, rows: rows('audit_log').length });
  const row = rows('audit_log').find(({ action }) => action === 'merge');
  expect(row.outcome).toBe('override');
  expect(JSON.parse(row.details).token).toBe('[masked GitHub token]');
});

test('a deferral comes in once, even after it has been lifted here', async () => {
  const { old, bringIn, core, rows } = createMove();
  const deferral = { work_item_id: '42', repo: 'api', wake_at: oldTime(DAY), note: 'After the freeze' };
  old.insert('deferrals', { ...deferral, created_at: oldTime(-DAY) });
  await bringIn();
  expect(rows('deferrals')).toMatchObject([{ work_item_id: '42', note: 'After the freeze' }]);
  core.store.write((tx) => tx.run('DELETE FROM deferrals'));
  expect((await bringIn()).changed).toBe(0);
  old.insert('deferrals', { ...deferral, created_at: oldTime() });
  expect((await bringIn()).changed).toBe(1);
});

test('what was spent there and here in one week adds up', async () => {
  const { old, bringIn, core } = createMove();
  const week = { repo: 'api', window_start: oldTime(-DAY), ceiling: 20 };
  old.insert('autonomy_budget', { ...week, spent: 3 });
  await bringIn();
  core.store.write((tx) => tx.run('UPDATE autonomy_budget SET spent = spent + 1'));
  old.insert('autonomy_budget', { ...week, spent: 5 });
  await bringIn();
  expect(budgetOf(core, 'api')).toMatchObject({ spent: 6, ceiling: 20 });
});

test('old samples do not outrank ours, and do not come back once pruned', async () => {
  const { old, bringIn, core, rows } = createMove();
  const figures = { five_hour_resets_at: null, seven_day_pct: null, seven_day_resets_at: null, model: null };
  recordRateLimits(core, { ...figures, five_hour_pct: 10, session_id: 'ours' });
  const sample = () => ({ id: v7(), hostname: os.hostname(), sampled_at: oldTime(-HOUR) });
  old.insert('rate_limit_samples', { ...sample(), session_id: 's', five_hour_pct: 100 });
  old.insert('usage_samples', { ...sample(), session_id: 's', input_tokens: 900 });
  old.insert('health_samples', {
    ...{ ...sample(), cpu_usage_pct: 5, mem_usage_pct: 50, pressure: 50 },
    ...{ cpu_core_count: 8, mem_total_bytes: 2 ** 34, mem_used_bytes: 2 ** 33 },
  });
  await bringIn();
  expect(newestRateLimits(core).five_hour_pct).toBe(10);
  expect([...rows('usage_samples'), ...rows('health_samples')]).toMatchObject([
    { input_tokens: 900 },
    { mem_total_bytes: 2 ** 34 },
  ]);
  pruneSamples(core, new Date().toISOString());
  expect((await bringIn()).changed).toBe(0);
});

test('only wakes that have ended come in, and without their process', async () => {
  const { old, bringIn, rows } = createMove();
  const attempt = {
    persona_id: 'api',
    repo_name: 'api',
    signal_ids: '["s"]',
    spawned_pid: 9,
    updated_at: oldTime(),
  };
  old.insert('wake_attempts', { ...attempt, attempt_id: 'over', state: 'done' });
  old.insert('wake_attempts', { ...attempt, attempt_id: 'live', state: 'running' });
  expect((await bringIn()).skipped).toEqual([
    { table: 'wake_attempts', reason: 'it has not ended', keys: ['live'] },
  ]);
  expect(rows('wake_attempts')).toMatchObject([{ id: 'over', pid: null, ended_at: expect.any(String) }]);
});

test('every table that is left out is named, with why', async () => {
  const { old, bringIn } = createMove();
  old.db.exec('CREATE TABLE "from the future" (x)');
  expect((await bringIn()).left_out).toMatchObject([
    { table: 'watch_heartbeat', why: 'not-worth' },
    { table: 'from the future', why: 'unknown' },
  ]);
});

test("another folder's watch.toml gives its repos, but no commands, and only to a Legion that has none", async () => {
  const { box, call, core } = createTeam();
  const folder = path.join(box.home, 'old');
  createLegionDb(folder);
  const entry = (name, more = '') => `[[repos]]\nname = "${name}"\nworkdir = "/code/${name}"\n${more}\n`;
  const api = entry('api', 'github = "acme/api"\nbroadcast_tags = ["backend"]\nagent_command = ["other"]');
  box.write('old/watch.toml', api + entry('all') + entry('sdk', 'agent = "api"'));
  const bringIn = async () => countOf(await call('transfer.from-legion', { path: folder }), 'watch.toml');
  expect(await bringIn()).toMatchObject({ added: 2, skipped: 1 });
  expect(readWatchedRepos(core.config)).toMatchObject([
    { name: 'api', workdir: '/code/api', agent: null, broadcast_tags: ['backend'], github: 'acme/api' },
    { name: 'sdk', workdir: '/code/sdk', agent: 'api', broadcast_tags: [], github: null },
  ]);
  expect(fs.readFileSync(core.config.paths.watchToml, 'utf8')).not.toContain('agent_command');

  box.write('old/watch.toml', api + entry('web'));
  expect(await bringIn()).toMatchObject({ added: 0, known: 1, skipped: 1 });
});
