import fs from 'node:fs';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../../main/core/platform/clock.ts';
import { pruneLogs } from '../../../main/core/upkeep/logs.ts';
import { agent, createCore } from '../../support/core.ts';
import { inventoried } from '../../support/inventory.ts';

const bypass = (call, fields = {}) =>
  call('telemetry.recordBypass', { tool: 'Grep', repo: 'api', pattern: 'fn init', ...fields });

test('bypasses are listed by repo and time, and ranked by tool, repo and pattern', async () => {
  const { call, attempt, advance } = createCore();
  await bypass(call, { 'bypass-reason': 'stale', 'had-sym-hits': true });
  advance(25 * HOUR);
  await bypass(call, { 'bypass-reason': 'stale' });
  const last = await bypass(call, { repo: 'API', 'bypass-reason': 'comments too', 'had-sym-hits': true });
  await bypass(call, { repo: 'web' });
  await bypass(call, { tool: 'Read' });

  const list = (filter) => call('telemetry.bypasses', filter);
  expect(await list({})).toHaveLength(5);
  expect(await list({ repo: 'api', since: '24h' })).toHaveLength(3);
  expect(await list({ limit: 2 })).toMatchObject([{ repo: 'web' }, { tool: 'Read' }]);
  expect((await attempt('telemetry.bypasses', { since: 'lately' })).error.message).toMatch('24h');
  expect(await call('telemetry.summary')).toHaveLength(3);
  expect(await call('telemetry.summary', { top: 1 })).toEqual([
    {
      tool: 'Grep',
      repo: 'API',
      pattern: 'fn init',
      count: 3,
      had_sym_hits_pct: 2 / 3,
      had_recall_hits_pct: 0,
      last_bypass_ts: last.ts,
      bypass_reasons: ['stale', 'comments too'],
    },
  ]);
});

test("a bad line is warned about and skipped, and the Rust Legion's lines are read", async () => {
  const { box, core, attempt } = createCore();
  const row = JSON.stringify({
    ts: '2026-01-02T03:04:05.123456789Z',
    repo: 'api',
    tool: 'Bash',
    pattern: 'x',
  });
  box.write(
    core.config.paths.bypasses,
    `\uFEFF${row}\r\n\r\n{"ts": "2026-01\n[]\n{"ts":"2026-01-02"}\n${row}`,
  );
  const { value, notices } = await attempt('telemetry.bypasses');
  expect(value.map(({ ts }) => ts)).toEqual(Array(2).fill('2026-01-02T03:04:05.123Z'));
  expect(notices).toEqual(['Skipped 3 bad lines of bypass.jsonl; the first is line 3.']);
});

test('each query is logged, answered or not, privately and with secrets masked', async () => {
  const { core, call, attempt } = await inventoried({ 'a.ts': 'hit' });
  const token = `ghp_${'a1B2'.repeat(9)}`;
  for (const pattern of ['hit', 'hit', token, '(']) await attempt('files.search', { pattern });
  await call('files.tree');
  await call('files.imports', { file: 'a.ts' });

  const search = {
    command: 'find-content',
    count: 4,
    zero_result_count: 1,
    zero_result_pct: 0.25,
    error_count: 1,
  };
  expect(await call('telemetry.etcSummary')).toMatchObject([search, { command: 'tree', count: 1 }]);
  expect(await call('telemetry.etcSummary', { command: 'find-content', since: '7d' })).toMatchObject([
    search,
  ]);
  expect(fs.readFileSync(core.config.paths.etcUsage, 'utf8')).not.toContain(token);
  expect(fs.statSync(core.config.paths.etcUsage).mode & 0o777).toBe(0o600);
});

test('a log that cannot be written does not cost the answer', async () => {
  const { core, attempt } = await inventoried({ 'a.ts': '' });
  fs.mkdirSync(core.config.paths.etcUsage, { recursive: true });
  const { value, notices } = await attempt('files.tree');
  expect(value.entries).toHaveLength(1);
  expect(notices).toEqual([expect.stringContaining('not counted')]);
});

test("adoption is counted by day, and against the asking agent's repo", async () => {
  const { box } = await inventoried({ 'a.ts': '' });
  const { call, advance } = createCore({ box, env: { LEGION_REPO: 'web' } });
  await bypass(call);
  advance(3 * DAY);
  await bypass(call, { repo: 'web' });
  await bypass(call, { tool: 'Stop', 'bypass-reason': 'LEGION_SKIP_STOP_BLOCK' });
  advance(2 * DAY);
  await call('files.tree', { repo: 'api' }, agent('web'));
  await call('files.imports', { file: 'a.ts' }, agent('web'));
  await call('files.tree', { repo: 'api' });

  const { days, repos } = await call('telemetry.adoption', { days: 3 });
  expect(days.map(({ day, ...counts }) => Object.values(counts))).toEqual([
    [1, 0, 0],
    [0, 0, 0],
    [0, 2, 1],
  ]);
  expect(repos).toEqual([
    { repo: 'web', bypasses: 1, file_queries: 1, symbol_queries: 1 },
    { repo: 'api', bypasses: 0, file_queries: 1, symbol_queries: 0 },
  ]);
});

test('cleanup drops old lines from both logs, and keeps those that are written meanwhile', async () => {
  const { core, call, advance } = await inventoried({ 'a.ts': '' });
  await bypass(call);
  await call('files.tree');
  advance(31 * DAY);
  const young = await bypass(call);
  expect(await call('upkeep.cleanup')).toMatchObject({ log_lines: 2 });
  expect(await call('telemetry.bypasses')).toEqual([young]);
  expect(await call('telemetry.etcSummary')).toEqual([]);

  advance(DAY);
  const pruning = pruneLogs(core.config.paths, young.ts);
  const late = await bypass(call);
  expect(await pruning).toBe(1);
  expect(await call('telemetry.bypasses')).toEqual([late]);
  expect(fs.statSync(core.config.paths.bypasses).mode & 0o777).toBe(0o600);
});
