import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, test } from 'vitest';
import { identify } from '../../../main/core/platform/processes.ts';
import { findResident } from '../../../main/core/watch/resident.ts';
import { payload } from '../../support/hooks.ts';
import { copyInstall } from '../../support/install.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { createWakes, eventually } from '../../support/wakes.ts';

const ANY_PORT = { LEGION_SERVE_PORT: '0', LEGION_NO_DAEMON: '' };
const startSession = ({ box, folders }, env) =>
  JSON.parse(
    box.ok(['hook'], { input: JSON.stringify(payload('SessionStart.startup', { cwd: folders.web })), env }),
  ).hookSpecificOutput.additionalContext;

async function portHolder(box) {
  const script =
    "require('net').createServer().listen(0, '127.0.0.1', function () { console.log(this.address().port) })";
  const holder = box.start(['-e', script], { program: [process.execPath] });
  return { holder, port: (await eventually(() => holder.output.stdout)).trim() };
}

test('the daemon is spawned once, serves behind its token, restarts on its port and stops, in any home', async () => {
  const team = createWakes({ box: createSandbox({ homeName: 'Ana María' }) });
  const { box, paths } = team;
  expect(box.ok(['watch', 'status', '--json'])).toBe('{"status":"absent","last_beat_age":null}');
  expect(box.ok(['daemon-spawn', '--port', '0'])).toMatch(/^started: the daemon \(pid \d+, port \d+\)$/);
  const { pid, port } = findResident(paths);
  expect(box.ok(['daemon-spawn'])).toContain(`already running: the daemon (pid ${pid}`);
  expect(box.legion(['watch'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running'),
  });
  expect(box.ok(['watch', 'status', '--json'])).toBe('{"status":"alive","last_beat_age":"just now"}');
  expect(box.ok(['watch', 'status'])).toMatch(
    /^status: alive\nhost: .+\npid: \d+\nversion: .+\nrepos: 2\nbeat: /,
  );

  const post = (headers) =>
    fetch(`http://127.0.0.1:${port}/api/post`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ repo: 'web', text: '@api question -- Over HTTP?' }),
    });
  expect((await post({})).status).toBe(401);
  expect((await post({ authorization: `Bearer ${box.ok(['daemon', 'token'])}` })).status).toBe(200);
  expect((await team.started()).prompt).toContain('Over HTTP?');

  box.ok(['daemon-restart']);
  expect(identify(pid)).toBeNull();
  expect(box.json(['daemon', 'status'])).toMatchObject({
    status: 'alive',
    resident: { port, role: 'daemon' },
  });
  expect(box.ok(['daemon-stop'])).toContain('stopped: the daemon');
  expect(box.json(['watch', 'status']).status).toBe('absent');
  await expect(once(net.connect(port, '127.0.0.1'), 'connect')).rejects.toThrow('ECONNREFUSED');
});

test('a taken port fails spawn and restart, its holder is left alone, and a session takes another port', async () => {
  const team = createWakes();
  const { holder, port } = await portHolder(team.box);
  for (const verb of ['daemon', 'daemon-spawn', 'daemon-restart']) {
    const { code, stdout, stderr } = team.box.legion([verb, '--port', port]);
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toContain(`Port ${port} is taken by another program`);
  }
  expect(identify(holder.pid)).not.toBeNull();
  expect(team.box.json(['watch', 'status']).status).toBe('absent');

  startSession(team, { ...ANY_PORT, LEGION_SERVE_PORT: port });
  expect((await eventually(() => findResident(team.paths))).port).not.toBe(Number(port));
  expect(team.box.legion(['daemon-restart', '--port', port]).stderr).toContain('was left as it is');
  expect(team.box.json(['watch', 'status']).status).toBe('alive');
});

test('of eight daemons that start together, one stays', async () => {
  const { box, paths } = createWakes();
  const spawns = await Promise.all(
    Array.from({ length: 8 }, () => box.start(['daemon-spawn', '--port', '0']).done),
  );
  const { pid } = findResident(paths);
  expect(spawns.map(({ stdout }) => /pid (\d+)/.exec(stdout)?.[1])).toEqual(Array(8).fill(String(pid)));
  expect(spawns.filter(({ stdout }) => stdout.startsWith('started'))).toHaveLength(1);
});

test('a session starts the daemon unless told not to, and its briefing has the watch line', async () => {
  const team = createWakes();
  expect(startSession(team, {})).toContain("Watch: absent. An ask waits for its agent's next session.");
  expect(startSession(team, ANY_PORT)).toContain('Watch: starting.');
  await eventually(() => findResident(team.paths));
  expect(startSession(team, ANY_PORT)).toContain('Watch: alive (last beat just now).');
  team.box.ok(['watch', 'pause']);
  expect(startSession(team, ANY_PORT)).toContain('Wakes are paused');
});

test('a newer Legion replaces an older daemon, never the reverse, and a woken agent lives through it', async () => {
  const team = createWakes();
  const old = copyInstall(team.box, 'old');
  const manifest = path.join(old.root, 'package.json');
  team.box.write(manifest, { ...JSON.parse(fs.readFileSync(manifest, 'utf8')), version: '0.9.0' });
  team.act('api', { stays: true });
  const daemon = await team.daemon({ program: old.program });
  const { port } = findResident(team.paths);
  await team.ask('web', 'api');
  const { pid } = await team.started();

  expect(startSession(team, { ...ANY_PORT, LEGION_SKIP_DAEMON_SUPERVISOR: '1' })).toContain('Watch: alive');
  expect(team.box.legion(['now'], { env: ANY_PORT }).stderr).toContain('is being replaced');
  expect((await daemon.done).code).toBe(0);
  const newer = await eventually(() => findResident(team.paths));
  expect(newer).toMatchObject({ port, version: expect.not.stringContaining('0.9.0') });
  expect((await team.box.start(['daemon-spawn'], { program: old.program }).done).stdout).toContain(
    `already running: the daemon (pid ${newer.pid}`,
  );

  expect(identify(pid)).not.toBeNull();
  team.box.ok(['watch', 'stop', 'api']);
  expect(await team.ended()).toMatchObject({ outcome: 'stopped' });
  expect(team.events('start')).toHaveLength(1);
});

test('a daemon that has stopped beating is stale, as is one whose clock is ahead, and stop still ends it', async () => {
  const team = createWakes();
  const daemon = await team.daemon();
  daemon.kill('SIGSTOP');
  team.advance(121_000);
  expect(await team.call('daemon.status')).toMatchObject({ status: 'stale', last_beat_age: '2m ago' });
  team.advance(-600_000);
  expect(await team.call('daemon.status')).toMatchObject({ status: 'stale', last_beat_age: 'in the future' });
  team.box.ok(['daemon-stop']);
  expect((await daemon.done).signal).toBe('SIGKILL');
});

test('a daemon whose lock is deleted leaves, so that there are never two', async () => {
  const team = createWakes();
  const daemon = await team.daemon();
  fs.rmSync(team.paths.residentLock);
  expect((await daemon.done).stderr).toContain('was deleted');
});

test('with a broken watch.toml and no good version of it, the daemon names the line and does not start', () => {
  const { box, paths } = createWakes();
  box.write(paths.watchToml, 'cooldown_secs = 5m\n');
  expect(box.legion(['daemon-spawn', '--port', '0'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('watch.toml, line 1'),
  });
});
