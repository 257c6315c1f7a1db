import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import { DAY, MINUTE, stamp } from '../../../main/core/platform/clock.ts';
import { createCore } from '../../support/core.ts';
import { loadSpy } from '../../support/loaded.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { addHealth, usageOf } from '../../support/usage.ts';

const input = JSON.stringify({
  session_id: 'one',
  model: { id: 'claude-opus-5-6' },
  context_window: { current_usage: usageOf(12_000) },
  rate_limits: { five_hour: { used_percentage: 25.5 }, seven_day: { used_percentage: 40 } },
});
const CHIP = '🟢 [0] 12K next turn';
const logOf = (box) => fs.readFileSync(path.join(box.data, 'logs/hook-errors.log'), 'utf8');

test('without the daemon, health is one live sample and says what history needs', () => {
  const box = createSandbox();
  const { stdout, stderr } = box.legion(['health', '--history', '1h']);
  expect(stdout).toMatch(
    /No samples in the last 1h\.\n.*\(live\):\n {2}Pressure: +[\d.]+% (OK|ELEVATED|HIGH)/,
  );
  expect(stderr).toContain('legion daemon-spawn');
  expect(box.json(['health'])).toMatchObject({
    hostname: os.hostname(),
    live: true,
    pressure: expect.any(Number),
  });
});

test('a day of history is a short table that keeps its peak, and JSON has every sample', () => {
  const { box, core } = createCore();
  core.store.write(() => {
    for (let ago = 30_000; ago < DAY; ago += MINUTE)
      addHealth(core, ago === 30_000 + 300 * MINUTE ? 97 : 10, { sampled_at: stamp(core.clock(), -ago) });
    addHealth(core, 85, { hostname: 'elsewhere' });
  });
  const table = box.ok(['health', '--history', '24h']);
  expect(table.split('\n').length).toBeLessThanOrEqual(27);
  expect(table).toContain('97.0%');
  expect(table).not.toContain('elsewhere');
  expect(box.json(['health', '--history', '25h', '--all-hosts'])).toHaveLength(1441);
  expect(box.json(['health', '--all-hosts'])[1]).toMatchObject({ hostname: 'elsewhere', level: 'HIGH' });
});

test.each([
  [['health', '--history', '2d'], '--history must be hours or minutes'],
  [['autonomy', 'gate', '--repo', 'api'], '--kind is required'],
  [
    ['autonomy', 'gate', '--repo', 'api', '--kind', 'free-time', '--cost', '-3'],
    '--cost must be a whole number',
  ],
  [
    ['autonomy', 'gate', '--repo', 'api', '--kind', 'free-time', '--burn-rate-threshold', 'high'],
    'must be a percentage',
  ],
])('%j is a usage error that names the cause', (args, cause) => {
  expect(createSandbox().legion(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

test('mesh says why there are no samples, until the status line has given one', () => {
  const box = createSandbox();
  const why = expect.stringMatching(/legion init.*Headless.*API key/);
  expect(box.legion(['mesh', 'headroom'])).toEqual({
    code: 0,
    stdout: '',
    stderr: why,
  });
  expect(box.legion(['mesh', 'pick'])).toEqual({ code: 1, stdout: '', stderr: why });

  expect(box.ok(['statusline'], { input })).toBe(CHIP);
  expect(box.ok(['mesh', 'pick'])).toBe(os.hostname());
  expect(box.json(['mesh', 'headroom'])).toMatchObject([
    { score: 71.25, fiveHourPct: 25.5, sevenDayPct: 40, lastEffectiveTokens: 1220, stale: false },
  ]);
  expect(box.json(['statusline'], { input })).toMatchObject({
    rate_limit: { five_hour_pct: 25.5 },
    usage: { model: 'claude-opus-5-6', effective_tokens: 1220 },
    tail: { real_turns: 0, max_error_bytes: 0 },
  });
});

test.each(['', '{"session_id":', '[]', '{"session_id":"../../legion.sqlite"}', Buffer.of(0xff)])(
  'the status line takes %j quietly, and logs it',
  (bad) => {
    const box = createSandbox();
    expect(box.legion(['statusline'], { input: bad })).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(logOf(box)).toContain('session_id');
  },
);

test('a broken store costs the sample and not the chip', () => {
  const box = createSandbox();
  box.write(path.join(box.data, 'legion.sqlite'), 'This is not a database, although it is long enough.');
  expect(box.legion(['statusline'], { input })).toEqual({ code: 0, stdout: `${CHIP}\n`, stderr: '' });
  expect(logOf(box)).toContain('legion.sqlite');
});

test('a chained command gets the input and keeps its colours, also when the chip is cached or fails', () => {
  const box = createSandbox();
  const chain = ['statusline', '--chain', String.raw`printf '\033[32m%s\n' "$(cat)"`];
  const both = `\x1b[32m${input}\n${CHIP}`;
  expect([box.ok(chain, { input }), box.ok(chain, { input })]).toEqual([both, both]);
  expect(box.ok(chain, { input: 'nonsense' })).toBe('\x1b[32mnonsense');
  expect(box.ok(['statusline', '--chain', `echo 'mine | ${CHIP}'`], { input })).toBe(`mine | ${CHIP}`);
});

test('a chained command that hangs is ended, and the chip is still shown', async () => {
  const box = createSandbox();
  const child = box.start(['statusline', '--chain', 'echo begun; sleep 600']);
  child.stdin.end(input);
  expect(await child.done).toMatchObject({ code: 0, stdout: `begun\n${CHIP}\n`, stderr: '' });
  expect(logOf(box)).toContain('did not end within 5 s');
});

test.each(['ZodMini', 'CommanderError', 'pswpin'])('the status line loads no file that holds %s', (mark) => {
  const box = createSandbox();
  const loads = loadSpy(box, box.legion, mark);
  expect([loads(['statusline'], input), loads(['health'])]).toEqual([false, true]);
});

test('callers at once spend the budget exactly, and a refusal is on stdout with exit code 1', async () => {
  const box = createSandbox();
  const gate = ['autonomy', 'gate', '--repo', 'api', '--kind', 'free-time', '--cost', '4'];
  const results = await Promise.all(Array.from({ length: 8 }, () => box.start(gate).done));
  expect(results.map(({ code }) => code).sort()).toEqual([0, 0, 0, 1, 1, 1, 1, 1]);
  expect(results.find(({ code }) => code === 1)).toMatchObject({
    stdout: expect.stringContaining('Refused'),
    stderr: '',
  });
  expect(box.ok(['autonomy', 'status'])).toContain('api: 12 of 15 units spent, 3 left');
  expect(box.ok(['autonomy', 'status', '--banner'], { cwd: box.repo('web') })).toMatch(
    /^.*15 of 15 units left.*$/,
  );
});
