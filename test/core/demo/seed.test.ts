import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readSyncSetup } from '../../../main/core/cluster/link/settings.ts';
import { seedDemo } from '../../../main/core/demo/seed.ts';
import { createCore } from '../../support/core.ts';
import { linkOf } from '../../support/http.ts';
import { createSandbox } from '../../support/sandbox.ts';

/** A digest of every file under a folder, but for the compiled code that any command caches. */
function contentsOf(folder) {
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
  return Object.fromEntries(
    entries
      .filter(({ parentPath }) => !parentPath.includes('cache/compiled'))
      .map((entry) => {
        const file = path.join(entry.parentPath, entry.name);
        return [file, entry.isFile() ? hash('sha1', fs.readFileSync(file)) : null];
      }),
  );
}

test('the sample team has what only real operations leave: an index, mail, settled asks and sessions', async () => {
  const { box, core, call } = createCore({ env: { LEGION_DEMO: '1' } });
  await seedDemo(core, path.join(box.home, 'sample'));

  const { reflections } = await call('memory.browse', { context: 'retry timeout' });
  expect(reflections[0].multiplier).toBeGreaterThan(1);
  expect((await call('memory.chain', { id: reflections[0].id })).length).toBeGreaterThan(1);
  const { posts } = await call('team.chat', { agent: 'api' });
  expect(posts).toContainEqual(expect.objectContaining({ kind: 'ask', unanswered: false }));
  expect((await call('overview.glance')).needs_you).toBeGreaterThan(0);

  const { cards } = await call('board.cards');
  expect(new Set(cards.map(({ column }) => column)).size).toBe(6);
  expect(cards.find(({ id }) => id === 'api#3')).toMatchObject({ ending: 'verified' });
  expect(cards.find(({ id }) => id === 'web#1').pulls).toMatchObject([{ checks: 'failing' }]);
  expect(await call('pulls.branchOfCard', { repo: 'billing', number: 1 })).toBe('feat/mass-surcharge');
  expect(await call('pulls.branchOfCard', { repo: 'infra', number: 1 })).toBeNull();
  expect(cards.filter(({ deferral }) => deferral)).toHaveLength(1);
  expect(new Set((await call('schedules.list')).map(({ enabled }) => enabled)).size).toBe(2);
  const needs = await call('overview.needsYou');
  expect(new Set(needs.map(({ kind }) => kind))).toEqual(
    new Set(['wake', 'approval', 'handover', 'trust', 'ask', 'task']),
  );

  expect(await call('usage.host')).toMatchObject({ pressure: { level: 'OK' }, five_hour: { percent: 42 } });
  expect((await call('autonomy.status', { repo: 'api' })).budgets[0].spent).toBeGreaterThan(0);

  expect(await call('cluster.status')).toMatchObject({
    phase: 'in-sync',
    peers: [{ state: 'online' }, { state: 'stopped' }],
  });
  expect((await call('mesh.pick')).hostname).toBe('buildbox');
  expect(readSyncSetup(core.config).state).toBe('off');

  const [busiest] = (await call('telemetry.adoption')).repos;
  expect(Math.min(busiest.bypasses, busiest.file_queries, busiest.symbol_queries)).toBeGreaterThan(0);
  expect(fs.readFileSync(core.config.paths.etcUsage, 'utf8')).not.toContain('"hit_count":0');

  const findings = (await call('uncertainty.agents')).map(({ agent, finding }) => `${agent} ${finding}`);
  expect(findings).toEqual(expect.arrayContaining(['api none', 'billing over-confident', 'docs too-few']));

  const roster = await call('overview.roster');
  expect(new Set(roster.map(({ state }) => state))).toEqual(new Set(['working', 'idle', 'held']));
  expect(roster.find(({ agent }) => agent === 'docs').hold).toMatchObject({ code: 'cooldown' });
  const wakes = await call('watch.history');
  expect(new Set(wakes.map(({ outcome }) => outcome))).toEqual(new Set(['productive', 'errored']));
  for (const { id } of wakes) expect((await call('watch.terminal', { id })).text).not.toBe('');
  expect(roster.filter(({ identity }) => !identity)).toEqual([]);
  expect(roster.some(({ waiting_mail }) => waiting_mail > 0)).toBe(true);
  expect(
    (await call('setup.doctor')).filter(({ name, status }) => status === 'fail' && name !== 'Plugin'),
  ).toEqual([]);
});

test("legion demo changes none of the user's files, even from an agent's shell in a repo", async () => {
  const box = createSandbox();
  const cwd = box.repo('api');
  box.ok(['init']);
  box.ok(['watch', 'add', cwd]);
  box.ok(['reflect', '--text', 'My own note'], { cwd });
  const env = {
    LEGION_AGENT: 'api',
    LEGION_REPO: 'api',
    CLAUDE_ENV_FILE: box.write('session.env', ''),
    CLAUDE_PROJECT_DIR: cwd,
    // As in a git hook.
    GIT_DIR: path.join(cwd, '.git'),
  };
  const before = contentsOf(box.home);

  const demo = box.start(['demo', '--serve', '--port', '0'], { cwd, env });
  await linkOf(demo);
  demo.kill('SIGINT');
  expect((await demo.done).code).toBe(0);
  expect(contentsOf(box.home)).toEqual(before);
});
