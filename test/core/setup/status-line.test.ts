import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createCore } from '../../support/core.ts';
import { createSandbox } from '../../support/sandbox.ts';

const THEIRS = `printf '%s' "it's $(cat)" # \\ $& \`x\``;
const ORIGINAL = `{\n  "statusLine": { "type": "command", "command": ${JSON.stringify(THEIRS)}, "padding": 2 },\n  "model": "opus"\n}\n`;
const INPUT = '{"session_id":"one"}';
const BOTH = `it's ${INPUT}\n🟢 [0] 0 next turn\n`;

function setUp(content, homeName = 'Ana María') {
  const team = createCore({ box: createSandbox({ homeName }) });
  const { box } = team;
  const file = box.write(path.join(box.env.CLAUDE_CONFIG_DIR, 'settings.json'), content);
  const text = () => fs.readFileSync(file, 'utf8');
  const line = () => JSON.parse(text()).statusLine;
  const env = { ...box.env, LEGION_DATA_DIR: undefined };
  const show = () => spawnSync(line().command, { shell: true, env, input: INPUT, encoding: 'utf8' });
  const finding = async () => (await team.call('setup.doctor')).find(({ name }) => name === 'usage');
  return { ...team, file, text, line, show, finding };
}

test.each(['Ana María', "O'Neil $HOME"])(
  "in the home %s the user's status line is chained once, and put back byte for byte",
  async (home) => {
    const { call, text, line, show } = setUp(ORIGINAL, home);
    expect((await call('setup.init', { 'dry-run': true })).steps.at(-1).what).toContain(
      'still runs and shows yours',
    );
    await call('setup.init');
    expect((await call('setup.init')).steps).toEqual([]);
    expect(show()).toMatchObject({ status: 0, stdout: BOTH, stderr: '' });
    expect(line().padding).toBe(2);
    await call('setup.init', { uninstall: true });
    expect(text()).toBe(ORIGINAL);
  },
);

test('switching the data directory chains the user and not the first Legion, even when that is gone', async () => {
  const { box, call, line, show } = setUp(ORIGINAL);
  await call('setup.init');
  fs.rmSync(box.data, { recursive: true });
  const other = createCore({ box, env: { LEGION_DATA_DIR: path.join(box.home, 'other') } });
  await other.call('setup.init');
  expect(line().command).not.toContain('legion-data');
  expect(show().stdout).toBe(BOTH);
  await other.call('setup.init', { uninstall: true });
  expect(line().command).toBe(THEIRS);
});

test("the user's status line still shows when Legion cannot be started", async () => {
  const { box, call, show } = setUp(ORIGINAL);
  await call('setup.init');
  box.write(path.join(box.data, 'launcher/install.json'), { root: path.join(box.home, 'gone') });
  expect(show()).toMatchObject({ status: 0, stdout: `it's ${INPUT}`, stderr: '' });
});

test('a status line set after init is found by doctor, kept by --uninstall and chained by init', async () => {
  const { box, call, file, text, line, finding } = setUp({});
  const replace = () =>
    box.write(file, { ...JSON.parse(text()), statusLine: { type: 'command', command: 'date' } });
  await call('setup.init');
  expect(await finding()).toMatchObject({
    status: 'ok',
    detail: expect.stringContaining('no rate-limit samples'),
  });
  replace();
  expect(await finding()).toMatchObject({ status: 'warn', fix: expect.stringContaining('legion init') });
  await call('setup.init');
  expect(line().command).toMatch(/ statusline --chain date$/);
  replace();
  await call('setup.init', { uninstall: true });
  expect(line().command).toBe('date');
});

test('a status line that is no command is left alone, and doctor says so', async () => {
  const { call, line, finding } = setUp({ statusLine: 'plain' });
  await call('setup.init');
  expect(line()).toBe('plain');
  expect((await finding()).fix).toContain('Remove "statusLine"');
});

test("doctor names a repo whose own status line takes the place of Legion's", async () => {
  const { box, call, finding } = setUp({});
  await call('setup.init');
  await call('watch.add', { path: box.repo('api') });
  const file = box.write('api/.claude/settings.json', { statusLine: { type: 'command', command: 'date' } });
  expect(await finding()).toMatchObject({ status: 'warn', detail: expect.stringContaining(file) });
});

test('agents may ask the gate unasked, but not run the status line, which runs a command', async () => {
  const { call, text } = setUp({});
  await call('setup.init');
  const { allow } = JSON.parse(text()).permissions;
  expect(allow).toContain('Bash(legion autonomy gate:*)');
  expect(allow.join()).not.toContain('statusline');
});
