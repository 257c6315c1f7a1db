import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { payload } from '../support/hooks.ts';
import { eventually } from '../support/http.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox, LEGION } from '../support/sandbox.ts';

const IS_ROOT = process.getuid() === 0;
const PRIVATE_MOUNTS = ['unshare', IS_ROOT ? '-m' : '-rm'];
const MOUNT = 'mount -t tmpfs -o size=16m none "$HOME"';

skipWhen(
  spawnSync(PRIVATE_MOUNTS[0], [PRIVATE_MOUNTS[1], 'sh', '-c', MOUNT]).status !== 0 &&
    'this user cannot mount a tmpfs in a namespace',
);

/** A home on a small disk of its own, which only these commands see, with the watched repo `api` in it. */
async function smallDisk() {
  const box = createSandbox();
  const holder = box.start([`${MOUNT} && echo mounted && exec cat`], {
    program: [...PRIVATE_MOUNTS, 'sh', '-c'],
  });
  await eventually(() => expect(holder.output.stdout).toContain('mounted'));
  const repo = path.join(box.home, 'api');
  const enter = ['nsenter', `-t${holder.pid}`, '-m', ...(IS_ROOT ? [] : ['-U', '--preserve-credentials'])];
  const start = (script, ...args) =>
    box.start(args, { program: [...enter, 'sh', '-c', `mkdir -p ~/api && cd ~/api && ${script}`, 'sh'] });
  const startLegion = (...args) => start('exec "$@"', process.execPath, LEGION, ...args);
  const sh = async (script) => (await start(script).done).stdout;
  const legion = (...args) => startLegion(...args).done;
  function hook(fixture, fields) {
    const child = startLegion('hook');
    child.stdin.end(JSON.stringify(payload(fixture, { cwd: repo, ...fields })));
    return child.done;
  }

  await sh('git init -qb main && git config user.name T && git config user.email t@example.invalid');
  await sh('git commit -q --allow-empty -m Start && git switch -qc work');
  await legion('watch', 'add', repo);
  await legion('reflect', '--text', 'kept');
  await legion('issue', 'create', '--title', 'Ungated', '--body', 'No criteria');
  await hook('SessionStart.startup');
  const fill = () => sh('cat /dev/zero >> ~/filler');
  const makeRoom = () => sh('rm ~/filler');
  return { box, sh, legion, startLegion, hook, fill, makeRoom };
}

const refusal = (file) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^error: Could not write .*${file}\\S*: the disk is full.*\\n$`)),
});

test('with the store closed, commands say that the disk is full, and no hook holds the agent up', async () => {
  const { legion, hook, fill, makeRoom } = await smallDisk();
  await fill();
  expect(await legion('reflect', '--text', 'lost')).toMatchObject(refusal('legion.sqlite'));
  expect(await hook('PreToolUse.Bash')).toMatchObject({ code: 0, stdout: '' });
  expect(await hook('Stop')).toMatchObject({ code: 0, stdout: '' });
  expect(await hook('SessionStart.startup')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^{"systemMessage":.*the disk is full/),
  });
  await makeRoom();
  expect(JSON.parse((await legion('recall', '--latest', '--json')).stdout).reflections).toMatchObject([
    { text: 'kept' },
  ]);
});

test('under a daemon, each write names its file and changes nothing, gates stay shut, and all resumes with room', async () => {
  const { box, sh, legion, startLegion, hook, fill, makeRoom } = await smallDisk();
  const exported = path.join(box.home, 'all.jsonl');
  await legion('export', '--output', exported);
  await legion('backup');
  await sh('mkdir ~/.claude && echo \'{"model": "opus"}\' > ~/.claude/settings.json');
  const daemon = startLegion('daemon', '--port', '0');
  await eventually(() => expect(daemon.output.stderr).toContain('Started as daemon'));
  const files = `git log --oneline; find . ~/.claude -name .git -prune -o -type f -print;
    cat ~/all.jsonl ~/.claude/settings.json "$LEGION_DATA_DIR/watch.toml"`;
  const before = await sh(files);
  await fill();

  const lines = box.write(path.join(box.root, 'more.jsonl'), '{"repo": "api", "text": "lost"}');
  for (const [file, ...args] of [
    ['legion.sqlite', 'reflect', '--text', 'lost'],
    ['legion.sqlite', 'issue', 'close', '1'],
    ['legion.sqlite', 'commit', '--allow-empty', '--message', 'fix(a): unaudited'],
    ['all.jsonl', 'export', '--output', exported],
    ['reflections.jsonl', 'import', lines],
    ['watch.toml', 'watch', 'set', 'cooldown_secs', '5'],
    ['legion.cjs', 'init'],
    ['rules.toml', 'rules', 'init'],
    ['panel.toml', 'panel', 'init'],
    ['contract.toml', 'capability', 'new', 'db'],
    ['daemon.token', 'daemon', 'token'],
  ])
    expect(await legion(...args), args.join(' ')).toMatchObject(refusal(file));
  const restore = await legion('doctor', '--restore', 'latest');
  expect(restore).toMatchObject(refusal(''));
  expect(restore.stderr).not.toContain('manual-');
  const push = await hook('PreToolUse.Bash', { tool_input: { command: 'git push --force origin main' } });
  expect(push).toMatchObject({ code: 0, stdout: expect.stringContaining('"deny"') });
  expect(await sh(files)).toBe(before);

  await makeRoom();
  expect(await legion('capability', 'new', 'db')).toMatchObject({ code: 0 });
  expect((await legion('issue', 'list')).stdout).toContain('open');
  expect((await legion('recall', '--latest')).stdout).toMatch(/^.*\n- kept .*\n$/);
  expect(daemon.exitCode).toBeNull();
});

test('output that does not fit is an error, and a log that does not fit is none', () => {
  const box = createSandbox();
  box.ok(['post', '--repo', 'api', '--text', 'Hello']);
  const full = fs.openSync('/dev/full', 'w');
  const run = (args, stdio) =>
    spawnSync(process.execPath, [LEGION, ...args], { env: box.env, cwd: box.home, stdio, encoding: 'utf8' });
  expect(run(['bullpen', '--repo', 'web'], ['ignore', full, 'pipe'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: The output is incomplete\. .*the disk is full/),
  });
  // Masking the token gives a notice.
  const post = ['post', '--repo', 'api', '--text', `ghp_${'a'.repeat(36)}`];
  expect(run(post, ['ignore', 'pipe', full])).toMatchObject({ status: 0 });
  fs.closeSync(full);
});
