import fs from 'node:fs';
import pty from '@lydell/node-pty';
import { describe, expect, onTestFinished, test } from 'vitest';
import { HOUR } from '../../../main/core/platform/clock.ts';
import { identify } from '../../../main/core/platform/processes.ts';
import { agent } from '../../support/core.ts';
import { LEGION } from '../../support/sandbox.ts';
import { addRateLimits } from '../../support/usage.ts';
import { createWakes, eventually } from '../../support/wakes.ts';

// How wakes end, and what becomes of their signals.

const parentOf = (pid) => Number(/PPid:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);

describe.each(['pty', 'print'])('in %s mode', (spawn_mode) => {
  test('an agent that dies is woken again, and after the retry limit the team and the operator are told', async () => {
    const team = createWakes({ settings: { spawn_mode, max_redelivery_attempts: 2 } });
    team.act('api', { exit: 3, prints: 'Out of memory' });
    await team.daemon();
    const id = await team.ask('web', 'api');
    await team.held(id, 'given-up');
    const failed = {
      state: 'failed',
      exit_status: '3',
      signal_ids: [id],
      detail: expect.stringContaining('Out of memory'),
    };
    expect(await team.history()).toMatchObject([failed, failed, failed]);
    expect(
      (await team.bullpen()).filter(({ text }) => text.startsWith('redelivery ABANDONED: api')),
    ).toHaveLength(1);
    expect(await team.call('overview.needsYou')).toMatchObject([{ headline: 'api could not be woken' }]);
    expect(await team.pending('api')).toMatchObject([{ id }]);

    team.act('api', {});
    team.box.ok(['watch', 'wake', 'api']);
    expect(await team.ended(4)).toMatchObject({ state: 'done', signal_ids: [id] });
  });

  test('an agent that hangs is ended at its deadline with all it started, even with the daemon dead', async () => {
    const team = createWakes({ settings: { spawn_mode, session_budget_secs: 5 } });
    team.act('api', { stays: true, ignoresTerm: true, leavesChild: true });
    const daemon = await team.daemon();
    const id = await team.ask('web', 'api');
    const { pid, child } = await team.started();
    daemon.kill('SIGKILL');
    expect(await team.ended()).toMatchObject({ state: 'timeout', exit_status: 'SIGKILL' });
    await eventually(() => !identify(pid) && !identify(child));
    expect(await team.call('watch.leases')).toEqual([]);
    expect((await team.status()).waiting).toMatchObject([{ id, mark: 'retry' }]);
  });

  test('when a runner is killed, its agent is ended before the signal wakes another', async () => {
    const team = createWakes({ settings: { spawn_mode } });
    team.act('api', { stays: true });
    await team.daemon();
    await team.ask('web', 'api');
    const { pid } = await team.started();
    await eventually(async () => (await team.history())[0].console);
    process.kill(parentOf(pid), 'SIGKILL');
    await team.started(2);
    expect(identify(pid)).toBeNull();
    expect((await team.history())[0]).toMatchObject({
      state: 'failed',
      detail: expect.stringContaining('runner'),
    });
  });
});

test('an agent that has finished and idles is ended, and its leases are freed', async () => {
  const team = createWakes();
  team.act('api', { stays: true });
  await team.daemon();
  const id = await team.ask('web', 'api');
  const { pid, env } = await team.started();
  expect(team.box.ok(['watch', 'leases'])).toContain(`api\t${id}\t`);
  team.box.ok(['watch', 'session-end', '--attempt-id', env.LEGION_WAKE_ATTEMPT_ID]);
  expect(await team.ended()).toMatchObject({ state: 'done' });
  expect(identify(pid)).toBeNull();
  expect(team.box.ok(['watch', 'leases', 'list'])).toBe('');
});

test('a terminal that never takes its prompt is sent no keys, and fails visibly', async () => {
  const team = createWakes({ settings: { submit_confirm_budget_secs: 3, cooldown_secs: 3600 } });
  team.act('api', { stays: true });
  await team.daemon();
  const id = await team.ask('web', 'api');
  expect(await team.ended()).toMatchObject({
    state: 'failed',
    detail: expect.stringContaining('did not take its prompt'),
  });
  expect(team.events('keys')).toEqual([]);
  await team.held(id, 'cooldown');
});

test('an answer that a failed wake was handed wakes its agent again', async () => {
  const team = createWakes({ repos: { api: {} }, settings: { max_redelivery_attempts: 1 } });
  team.act('api', { runs: [['inbox']], exit: 1 });
  await team.ask('api', 'web');
  const id = await team.signal('web', 'api', 'answer', { note: '8443' });
  await team.daemon();
  expect(await team.ended(2)).toMatchObject({ signal_ids: [id] });
});

test('an exit on the usage limit uses up no retry, and waits for the reset that the status line knows', async () => {
  const team = createWakes({ settings: { max_redelivery_attempts: 0 } });
  team.act('api', { exit: 1, prints: "You've hit your limit · resets 3pm" });
  addRateLimits(team.core, { five: [95, 2 * HOUR] });
  await team.daemon();
  const id = await team.ask('web', 'api');
  const { until } = await team.held(id, 'limited');
  expect(until).toBe((await team.call('usage.host')).five_hour.resets_at);
  expect((await team.status()).waiting).toMatchObject([{ id, failures: 0 }]);
});

test('after a power cut, a restart clears the leases and never signals the program that has the old pid', async () => {
  const team = createWakes();
  team.act('api', { stays: true });
  const daemon = await team.daemon();
  const id = await team.ask('web', 'api');
  const { pid } = await team.started();
  for (const victim of [daemon.pid, parentOf(pid), pid]) process.kill(victim, 'SIGKILL');
  await daemon.done;

  const stranger = team.box.start([], { program: ['sleep', '600'] });
  team.core.store.write((tx) => tx.run('UPDATE wake_attempts SET pid = @pid', { pid: stranger.pid }));
  const record = JSON.parse(fs.readFileSync(team.paths.residentRecord, 'utf8'));
  team.box.write(team.paths.residentRecord, { ...record, pid: stranger.pid });
  expect(team.box.json(['watch', 'status']).status).toBe('stale');
  expect(team.box.ok(['daemon-stop'])).toBe('not running');

  team.act('api', {});
  await team.daemon();
  expect(await team.ended(2)).toMatchObject({ state: 'done', signal_ids: [id] });
  expect(await team.call('watch.leases')).toEqual([]);
  expect(identify(stranger.pid)).not.toBeNull();
});

test('the operator attaches to a terminal, types, leaves and stops it; its screen is kept without secrets', async () => {
  const team = createWakes();
  const token = `ghp_${'a1B2'.repeat(9)}`;
  team.act('api', { stays: true, prints: `Found ${token}\nReady` });
  await team.daemon();
  const id = await team.ask('web', 'api');
  await team.started();
  const [wake] = await team.history();
  expect(await team.refusal('watch.type', { id: wake.id, keys: 'y' }, agent('web'))).toContain(
    'OperatorOnly',
  );

  const terminal = pty.spawn(process.execPath, [LEGION, 'watch', 'attach', 'api'], { env: team.box.env });
  onTestFinished(() => terminal.kill());
  let shown = '';
  terminal.onData((data) => {
    shown += data;
  });
  await eventually(() => shown.includes('Ready'));
  terminal.write('hello');
  await eventually(
    () =>
      team
        .events('keys')
        .map(({ keys }) => keys)
        .join('') === 'hello',
  );
  terminal.write('\x1d');
  await eventually(() => shown.includes('Detached'));

  expect(team.box.ok(['watch', 'stop', 'api'])).toBe('stopping: api');
  await team.held(id, 'dismissed');
  const kept = team.box.ok(['watch', 'attach', 'api']);
  expect(kept).toContain('Ready');
  expect(kept).not.toContain(token);
});

test('an answer that came during a wake that then failed wakes its agent again', async () => {
  const team = createWakes({ repos: { api: {} } });
  team.act('api', { stays: true });
  await team.daemon();
  await team.call('watch.wake', { agent: 'api' });
  const { pid } = await team.started();
  await team.ask('api', 'web');
  const id = await team.signal('web', 'api', 'answer', { note: '8443' });
  expect(await team.inbox('api')).toMatchObject([{ id }]);
  process.kill(pid, 'SIGKILL');
  expect((await team.started(2)).prompt).toContain('8443');
});

test('when a runner hangs, the daemon ends its agent', async () => {
  const team = createWakes();
  team.act('api', { stays: true });
  await team.daemon();
  await team.ask('web', 'api');
  const { pid } = await team.started();
  await eventually(async () => (await team.history())[0].console);
  const runner = parentOf(pid);
  // Under the write lock, so that it is not stopped while it holds that.
  team.core.store.write(() => process.kill(runner, 'SIGSTOP'));
  onTestFinished(() => void process.kill(runner, 'SIGKILL'));
  team.box.ok(['watch', 'stop', 'api']);
  expect(await team.ended()).toMatchObject({ outcome: 'stopped' });
  expect(identify(pid)).toBeNull();
});

test("an agent can neither end another's wake nor keep it off", async () => {
  const team = createWakes();
  team.act('api', { stays: true });
  await team.daemon();
  await team.ask('web', 'api');
  const id = (await team.started()).env.LEGION_WAKE_ATTEMPT_ID;
  expect(await team.refusal('watch.sessionEnd', { 'attempt-id': id }, agent('web'))).toContain(
    'OperatorOnly',
  );
  expect(await team.refusal('watch.sessionStart', { repo: 'api' }, agent('web'))).toContain('OperatorOnly');
  expect(await team.call('watch.sessionEnd', { 'attempt-id': id }, agent('api'))).toEqual([id]);
});
