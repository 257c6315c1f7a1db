import os from 'node:os';
import { expect, test } from 'vitest';
import { createCore } from '../support/core.ts';
import { appendTranscript, reply } from '../support/spend.ts';
import { addHealth, prompted } from '../support/usage.ts';
import { expectFields, ONE_ID, openTerminal, shape } from './terminal.ts';

/** What Claude Code gives its status line, for a session of one prompt and one reply. */
function statusOf(box, session_id) {
  const resets_at = Math.round(Date.now() / 1000) + 3600;
  return JSON.stringify({
    session_id,
    transcript_path: appendTranscript(
      box,
      session_id,
      prompted('Hello'),
      reply(session_id, { input: 12_000 }),
    ),
    model: { id: 'claude-opus-4-7' },
    rate_limits: {
      five_hour: { used_percentage: 20, resets_at },
      seven_day: { used_percentage: 40, resets_at },
    },
  });
}

test('the status line stores samples, by which the mesh ranks hosts', () => {
  const { box, prints, refuses, attempt, json } = openTerminal();
  refuses('legion mesh pick', /sample/);
  prints('legion statusline', '🟢 [1] 12K next turn', { input: statusOf(box, 'one') });
  const tick = json('legion statusline --json', { input: statusOf(box, 'two') });
  expect(tick).toMatchObject({
    rate_limit: { five_hour_pct: 20 },
    usage: { input_tokens: 12_000 },
    tail: { real_turns: 1 },
  });
  expectFields(tick.tail, 'last_assistant max_error_bytes');
  expect(attempt('legion statusline', { input: '{' }).code).toBe(0);

  prints('legion mesh headroom', new RegExp(os.hostname()));
  const [host] = json('legion mesh headroom --json');
  expect(host).toMatchObject({
    hostname: os.hostname(),
    score: 74,
    fiveHourPct: 20,
    sevenDayPct: 40,
    stale: false,
  });
  expectFields(host, 'lastEffectiveTokens sampledAt ageSecs');
  prints('legion mesh pick', os.hostname());
  expect
    .soft(json('legion mesh pick --for-task 7 --json'))
    .toMatchObject({ hostname: os.hostname(), score: 74, forTask: '7' });
  refuses(`legion mesh pick --exclude ${os.hostname()}`, /exclude/);
});

test('the autonomy gate spends a weekly budget, and the operator passes it free', () => {
  const { run, prints, attempt, json } = openTerminal();
  const spent = () => json('legion autonomy status --repo myproject --json');
  run('legion autonomy gate --repo myproject --kind self-accept');
  run('legion autonomy gate --repo myproject --kind free-time');
  prints('legion autonomy status', /myproject.*\b2\b.*\b15\b/);
  prints('legion autonomy status --repo myproject --banner', shape('[Legion] <any>13<any>'));
  run('legion autonomy gate --repo myproject --kind free-time --cost 13 --burn-rate-threshold 50');
  expect(attempt('legion autonomy gate --repo myproject --kind free-time')).toEqual({
    code: 1,
    stdout: expect.stringContaining('15'),
    stderr: '',
  });
  const before = spent();
  run('legion autonomy gate --repo myproject --kind free-time --operator');
  expect(spent()).toEqual(before);
});

test('usage prices the transcripts, by day, session and repo', () => {
  const { box, prints, json } = openTerminal();
  const cwd = box.repo('myproject');
  appendTranscript(box, 'june', reply('m1', { cwd, at: '2026-06-02T12:00:00Z', output: 100_000 }));
  appendTranscript(box, 'now', reply('m2', { cwd }));
  const today = prints('legion usage', /^(?!.*june).*\bnow\b.*\$1\.00/s);
  prints('legion usage --today', today);
  prints('legion usage --by-session', today);
  prints('legion usage --since 2026-06-01', /june.*\$2\.00.*now.*\$1\.00/s);
  prints('legion usage --by-repo', /myproject.*\$1\.00/);
  prints('legion usage --session june', /\$2\.00/);
  const [session] = json('legion usage --json');
  expect(session).toMatchObject({
    session_id: 'now',
    repo: 'myproject',
    turns: 1,
    effective: 50_000,
    cost_usd: 1,
  });
  expectFields(session, 'slug path start_time');
  expectFields(session.raw, 'input output cache_write cache_read');
  expectFields(json('legion usage --by-repo --json')[0], 'key turns raw effective cost_usd sessions');
});

test('health gives the pressure now, its history, and every host', () => {
  const { box, prints, json } = openTerminal();
  const { core, advance } = createCore({ box });
  advance(-3 * 3_600_000);
  addHealth(core, 97);
  advance(3 * 3_600_000);
  addHealth(core, 31);
  addHealth(core, 42, { hostname: 'other-host' });
  prints('legion health --history 1h', /^(?!.*\b97\b).*\b31\b/s);
  prints('legion health --history 24h', /\b97\b.*\b31\b/s);
  prints('legion health', /OK|ELEVATED|HIGH/);
  prints('legion health --all-hosts', /other-host/);
  expectFields(
    json('legion health --json'),
    'id hostname sampled_at cpu_usage_pct load_avg_1 load_avg_5 load_avg_15 mem_usage_pct cpu_temp_celsius pressure cpu_core_count mem_total_bytes mem_used_bytes swap_total_bytes swap_used_bytes agents_active',
  );
});

test('a prediction is emitted, witnessed once and counted, and its model is never guessed', () => {
  const { box, run, prints, warns, refuses, misused, json } = openTerminal();
  const emit = `legion uncertainty emit --surface legion.task --feature-key refactor --input-fingerprint 9f2c41d --claimed-confidence 0.85 --payload '{"predicted_tokens": 5000000}'`;
  const modelOf = ({ id }) => json(`legion uncertainty view --id ${id} --json`).model;
  const first = json(emit);
  expect(first.id).toMatch(ONE_ID);
  expect(Math.round((Date.parse(first.orphan_after) - Date.now()) / 86_400_000)).toBe(30);
  expect.soft(modelOf(first)).toBe('unknown');
  run('legion statusline', { input: statusOf(box, 'one') });
  expect.soft(modelOf(json(emit.replace('emit', 'emit --session-id one')))).toBe('claude-opus-4-7');
  const named = json(`${emit} --session-id one --model other --model-version 2 --orphan-ttl-days 0`);
  expect([modelOf(named), named.orphan_after]).toEqual(['other', null]);
  for (const confidence of ['1.5', '0x1'])
    expect.soft(warns(emit.replace('0.85', confidence), /--claimed-confidence/).stdout).toBe('');
  for (const flag of ['--surface', '--feature-key', '--input-fingerprint', '--claimed-confidence'])
    warns(emit.replace(new RegExp(`${flag} \\S+`), ''), flag);
  warns(emit.split(' --payload')[0], /--payload/);

  const witness = `legion uncertainty witness ${first.id} --outcome-label shipped --outcome-correctness 1.0`;
  misused(witness.replace('1.0', '1.1'), /--outcome-correctness/);
  misused(witness.replace('shipped', 'lost'), /scoped-down/);
  expect
    .soft(json(witness))
    .toMatchObject({ id: first.id, state: 'witnessed', witnessed_at: expect.any(String) });
  refuses(witness, /witness/);
  prints('legion uncertainty calibration --surface legion.task', /0\.85/);
  expectFields(
    json('legion uncertainty calibration --json')[0],
    'cohort_key bucket_lower bucket_upper claimed_confidence actual_correctness actual_correctness_raw brier_score prediction_count orphan_count computed_at',
  );
});

test('overdue predictions are swept, and calibration is rolled, by hand too', async () => {
  const { box, prints, json } = openTerminal();
  const { call, advance } = createCore({ box });
  const fields = {
    surface: 'deploy',
    'feature-key': 'k',
    'input-fingerprint': 'f',
    'claimed-confidence': 0.5,
    payload: '{}',
  };
  advance(-31 * 86_400_000);
  await call('uncertainty.emit', fields);
  expect.soft(json('legion uncertainty sweep-now --json')).toEqual({ orphaned: 1 });
  expect.soft(json('legion uncertainty orphans --json')).toMatchObject([{ surface: 'deploy', count: 1 }]);
  expect.soft(json('legion uncertainty calibrate-now --json')).toEqual({ calibrated: 0, cohorts: 0 });
  await call('uncertainty.emit', fields);
  prints('legion uncertainty roll', /^orphaned 1 prediction\ncalibrated 0/);
  expect.soft(json('legion uncertainty orphans --json')).toMatchObject([{ count: 2 }]);
});
