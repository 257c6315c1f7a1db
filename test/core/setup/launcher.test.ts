import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { payload } from '../../support/hooks.ts';
import { copyInstall } from '../../support/install.ts';
import { createSandbox, LEGION } from '../../support/sandbox.ts';

/** Runs SessionStart exactly as hooks.json says, with no PATH to speak of and no variable of Legion's or the plugin's. */
function runWiredHook(box, env = {}) {
  const { hooks } = JSON.parse(
    fs.readFileSync(path.join(box.data, 'claude-code/plugin/hooks/hooks.json'), 'utf8'),
  );
  const [{ command, args }] = hooks.SessionStart[0].hooks;
  const input = JSON.stringify(payload('SessionStart.startup', { cwd: box.home }));
  const bare = { HOME: box.home, CLAUDE_CONFIG_DIR: box.env.CLAUDE_CONFIG_DIR, PATH: box.tmp };
  return spawnSync(command, args, { input, env: { ...bare, ...env }, encoding: 'utf8' });
}

const recordedRoot = (box) =>
  JSON.parse(fs.readFileSync(path.join(box.data, 'launcher/install.json'), 'utf8')).root;

test('a hook finds Legion and its store with nothing on PATH and no variables', () => {
  const box = createSandbox();
  box.ok(['init']);
  box.ok(['reflect', '--repo', 'home', '--text', 'One store for all.']);
  expect(runWiredHook(box).stdout).toContain('One store for all.');
});

test('a moved install fails open with a log entry, and its first command mends the hooks', async () => {
  const box = createSandbox();
  const old = copyInstall(box, 'old');
  await box.start(['init'], old).done;
  fs.renameSync(old.root, path.join(box.home, 'new'));

  expect(runWiredHook(box)).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('could not be started'),
  });
  const moved = { program: [process.execPath, path.join(box.home, 'new/cli/bin/legion.cjs')] };
  expect((await box.start(['doctor'], moved).done).stdout).toMatch(/ok +plugin[\s\S]*1 hook failure/);
  expect(runWiredHook(box).stdout).toContain('[Legion] Now');
});

test('a second copy takes the hooks over only when it is newer, and brings its plugin with it', async () => {
  const box = createSandbox();
  box.ok(['init']);
  const first = recordedRoot(box);
  const copy = copyInstall(box, 'copy');
  await box.start(['now'], copy).done;
  expect(recordedRoot(box)).toBe(first);

  box.write('copy/package.json', { type: 'module', version: '10.0.0' });
  box.write('copy/resources/plugin/commands/fresh.md', 'New in this version.');
  await box.start(['now'], copy).done;
  expect(recordedRoot(box)).toBe(copy.root);
  expect(fs.existsSync(path.join(box.data, 'claude-code/plugin/commands/fresh.md'))).toBe(true);
});

test('LEGION_BIN names the program that hooks call', () => {
  const box = createSandbox();
  box.ok(['init']);
  const LEGION_BIN = box.write('wrapper', '#!/bin/sh\necho "wrapped $1"\n', 0o755);
  expect(runWiredHook(box, { LEGION_BIN }).stdout).toBe('wrapped hook\n');
});

test('on an older Node the bin hands over to the one it carries, with stdin and the exit code', async () => {
  const box = createSandbox();
  // Only this first process is told that it is Node 20; the one that it starts says when it runs.
  const pretend = box.write(
    'old.cjs',
    `Object.defineProperty(process.versions, 'node', { value: '20.0.0' });`,
  );
  const trace = box.write(
    'trace.cjs',
    `console.error('started', require('node:path').basename(process.argv[1]));`,
  );
  const options = {
    program: [process.execPath, '--require', pretend, LEGION],
    env: { NODE_OPTIONS: `--require ${trace}` },
  };
  const child = box.start(['reflect', '--repo', 'api'], options);
  child.stdin.end('Through two runtimes');
  expect(await child.done).toMatchObject({ code: 0, stderr: 'started legion.cjs\nstarted cli.js\n' });
  expect(box.ok(['recall', '--repo', 'api', '--latest'])).toContain('Through two runtimes');
  expect((await box.start(['recall', '--nonsense'], options).done).code).toBe(2);
});
