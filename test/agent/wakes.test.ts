import fs from 'node:fs';
import path from 'node:path';
import pty from '@lydell/node-pty';
import { describe, expect, onTestFinished, test } from 'vitest';
import { liveSessions } from '../../main/core/agents/sessions.ts';
import { endFamily, identify } from '../../main/core/platform/processes.ts';
import { findResident } from '../../main/core/watch/resident.ts';
import { reasonToEnd } from '../../main/core/watch/supervise.ts';
import { CLIENT, clientEnvironment, missingClient, runClient } from '../support/claude.ts';
import { apiError, bash, startModelApi, tool } from '../support/model-api.ts';
import { skipWhen } from '../support/requires.ts';
import { createWakes, eventually } from '../support/wakes.ts';

// The real client, woken by the real daemon. Only the model is a script.

skipWhen(missingClient());

/** `model` gives the step for each turn. */
async function connectedTeam(model, { settings = {}, trusted = ['api', 'web'], repos } = {}) {
  const team = createWakes({
    repos,
    settings: {
      agent_command: [CLIENT],
      pass_env: ['ANTHROPIC_API_KEY'],
      permission_mode: 'default',
      ...settings,
    },
  });
  const api = await startModelApi(model);
  onTestFinished(api.close);
  const env = clientEnvironment(team.box, {
    url: api.url,
    trusted: trusted.map((name) => team.folders[name]),
  });
  team.box.ok(['init']);

  /** A person's own session, idle at its prompt. */
  async function openSession(repo, args = []) {
    const terminal = pty.spawn(CLIENT, ['--permission-mode', 'default', ...args], {
      cwd: team.folders[repo],
      env: { ...team.box.env, ...env },
    });
    terminal.onData(() => {});
    const identity = identify(terminal.pid);
    onTestFinished(() => endFamily(identity));
    await eventually(() => team.core.store.number('SELECT 1 FROM mailboxes WHERE agent = @repo', { repo }));
    return eventually(() => liveSessions(team.core).find(({ pid }) => pid === terminal.pid));
  }
  return { ...team, api, env, openSession };
}

/** The processes that have this sandbox's home: clients, their servers and shells, runners and daemons. */
function processesOf({ home }) {
  return fs.readdirSync('/proc').flatMap((name) => {
    try {
      return fs.readFileSync(`/proc/${name}/environ`, 'utf8').split('\0').includes(`HOME=${home}`)
        ? Number(name)
        : [];
    } catch {
      return [];
    }
  });
}

const ANSWER = bash('legion signal --to api --verb answer --note "Port 8443"');
/** web answers once, and everything else ends its turn. */
const answering = ({ text, results }) =>
  text.includes('Which port?') && results.length === 0 ? ANSWER : 'Done.';

describe.each(['pty', 'print'])('in %s mode', (spawn_mode) => {
  test('A asks and exits, B is woken and answers, A is woken with the answer, and no process is left', async () => {
    const asked = Promise.withResolvers();
    const team = await connectedTeam(
      async ({ text, results }) => {
        if (text.includes('Find the port.'))
          return results.length === 0
            ? bash('legion signal --to web --verb question --note "Which port?"')
            : 'Asked.';
        if (!text.includes('You were woken in web')) return 'Noted.';
        await asked.promise;
        return results.length === 0 ? ANSWER : 'Answered.';
      },
      { settings: { spawn_mode, cooldown_secs: 300 } },
    );
    // Nothing is running: A's own SessionStart starts the daemon.
    const env = { ...team.env, LEGION_NO_DAEMON: '', LEGION_SERVE_PORT: '0' };
    const asker = await runClient(team.box, ['-p', '--permission-mode', 'dontAsk'], {
      cwd: team.folders.api,
      input: 'Find the port.',
      env,
    });
    expect(asker.stdout).toContain('Asked.');
    expect(team.api.turns[0].text).toContain('[Legion] Watch: starting.');
    asked.resolve();

    await team.ended(2);
    expect(await team.history()).toMatchObject([
      { agent: 'web', mode: spawn_mode, state: 'done', outcome: 'productive', depth: 1, turn: 'over' },
      { agent: 'api', mode: spawn_mode, state: 'done', depth: 2 },
    ]);
    expect(team.api.turns.at(-1).text).toMatch(
      /You were woken in api[\s\S]*YOUR ASK WAS ANSWERED[\s\S]*Port 8443/,
    );
    expect((await team.status()).waiting).toEqual([]);
    expect(await team.call('watch.leases')).toEqual([]);
    await expect
      .poll(() => processesOf(team.box), { timeout: 20_000 })
      .toEqual([findResident(team.paths).pid]);
    team.box.ok(['daemon-stop']);
    expect(processesOf(team.box)).toEqual([]);
  });

  test('a usage limit is no crash: the signal is kept, and waits for the reset', async () => {
    let isLimited = true;
    const team = await connectedTeam(
      (turn) => (isLimited ? apiError(429, 'rate_limit_error') : answering(turn)),
      {
        settings: { spawn_mode, max_redelivery_attempts: 0 },
      },
    );
    await team.daemon({ env: team.env });
    const id = await team.ask('api', 'web', 'Which port?');
    expect(await team.ended()).toMatchObject({ state: 'abandoned', outcome: 'limited' });
    expect((await team.held(id, 'limited')).until).not.toBeNull();

    isLimited = false;
    await team.call('watch.resume');
    expect(await team.ended(2)).toMatchObject({ agent: 'web', state: 'done', signal_ids: [id] });
  });
});

test('an idle live agent is nudged, with no content, and not duplicated', async () => {
  const team = await connectedTeam(answering, { repos: { web: {} }, trusted: ['web'] });
  await team.daemon({ env: team.env });
  const session = await team.openSession('web');
  await team.ask('api', 'web', 'Which port?');

  await eventually(async () => (await team.pending('web')).length === 0);
  const [nudge] = team.api.turns[0].text.split('\n').filter((line) => line.includes('Nudge 1'));
  expect(nudge).not.toContain('Which port?');
  expect(team.api.turns[0].text).toMatch(/Mail for web[\s\S]*Which port\?/);
  expect(await team.history()).toEqual([]);
  expect(liveSessions(team.core)).toMatchObject([{ id: session.id, wake_depth: 1 }]);

  await team.signal('api', 'web', 'info', { note: 'Thanks, that worked' });
  await eventually(() => team.api.turns.at(-1).text.includes('Thanks, that worked'));
});

test('a session that refuses socket messages is reached through its bell', async () => {
  const team = await connectedTeam(answering, { repos: { web: {} }, trusted: ['web'] });
  const file = path.join(team.box.env.CLAUDE_CONFIG_DIR, 'settings.json');
  team.box.write(file, { ...JSON.parse(fs.readFileSync(file, 'utf8')), crossSessionInbound: 'refuse' });
  await team.daemon({ env: team.env });
  await team.openSession('web');
  await team.ask('api', 'web', 'Which port?');

  await eventually(async () => (await team.pending('web')).length === 0);
  expect(team.api.turns[0].text).toContain('Nudge 2');
  expect(await team.history()).toEqual([]);
});

test('a trust dialog is foreseen by the doctor, reported, and left for the operator to answer', async () => {
  const team = await connectedTeam(answering, {
    repos: { web: {} },
    trusted: [],
    settings: { submit_confirm_budget_secs: 20 },
  });
  const trust = async () => (await team.call('setup.doctor')).find(({ name }) => name === 'trust');
  expect(await trust()).toMatchObject({ status: 'warn', detail: expect.stringContaining('web') });
  await team.daemon({ env: team.env });
  await team.ask('api', 'web', 'Which port?');

  const { wake } = await eventually(async () => (await team.call('overview.needsYou'))[0]);
  expect(wake).toMatchObject({ agent: 'web', why: 'dialog', reason: 'Trust this folder?' });
  expect(team.box.ok(['watch', 'attach', 'web'])).toContain('Yes, I trust this folder');
  expect(team.api.turns).toEqual([]);

  const screen = async () => (await team.call('watch.terminal', { id: wake.attempt_id })).text;
  await eventually(async () => {
    // The client takes no keys in a dialog's first moment.
    if (/❯[^\n]*Yes/.test(await screen())) return true;
    await team.call('watch.type', { id: wake.attempt_id, keys: '\x1b[B' });
    await new Promise((resolve) => setTimeout(resolve, 1000));
  });
  await team.call('watch.type', { id: wake.attempt_id, keys: '\r' });
  expect(await team.ended()).toMatchObject({ state: 'done', outcome: 'productive' });
  expect(await trust()).toMatchObject({ status: 'ok' });
});

test('a permission dialog is reported, and the allowed tools of a repo prevent it', async () => {
  const team = await connectedTeam(
    ({ results }) => (results.length === 0 ? bash('touch made') : results.length === 1 ? ANSWER : 'Done.'),
    {
      repos: { web: {} },
      trusted: ['web'],
    },
  );
  await team.daemon({ env: team.env });
  await team.ask('api', 'web', 'Which port?');
  const { wake } = await eventually(async () => (await team.call('overview.needsYou'))[0]);
  expect(wake.reason).toBe('Do you want to proceed?');
  // Refusing it leaves the screen by which an interrupted wake is known.
  const screen = () =>
    team.box
      .ok(['watch', 'attach', 'web'])
      .split('\n')
      .filter((line) => line.trim());
  await eventually(async () => {
    await team.call('watch.type', { id: wake.attempt_id, keys: '\x1b' });
    await new Promise((resolve) => setTimeout(resolve, 1500));
    return !(await team.history())[0].dialog;
  });
  const since = { output: Infinity, keystroke: Infinity };
  const sight = { attempt: (await team.history())[0], now: new Date(), lines: screen(), since };
  expect(reasonToEnd(sight)).toMatchObject({ cause: 'stopped' });
  team.box.ok(['watch', 'stop', 'web']);
  expect(await team.ended()).toMatchObject({ state: 'abandoned', outcome: 'stopped' });
  expect(fs.existsSync(path.join(team.folders.web, 'made'))).toBe(false);

  team.box.ok(['watch', 'set', 'allowed_tools', '["Bash(touch:*)"]', '--repo', 'web']);
  team.box.ok(['watch', 'wake', 'web']);
  expect(await team.ended(2)).toMatchObject({ state: 'done', outcome: 'productive' });
  expect(fs.existsSync(path.join(team.folders.web, 'made'))).toBe(true);
});

test('a woken agent stands down when a person opens a session in its repo', async () => {
  const never = Promise.withResolvers();
  onTestFinished(() => never.resolve('Late.'));
  const team = await connectedTeam(() => never.promise, { repos: { web: {} }, trusted: ['web'] });
  await team.daemon({ env: team.env });
  const id = await team.ask('api', 'web', 'Which port?');
  await eventually(() => team.api.turns.length > 0);

  const session = await team.openSession('web');
  expect(await team.ended()).toMatchObject({ state: 'abandoned', outcome: 'displaced' });
  await team.held(id, 'live');
  expect(liveSessions(team.core).map((one) => one.id)).toEqual([session.id]);
});

test('a woken agent is not ended while a task that it started runs in the background', async () => {
  const steps = [tool('Bash', { command: 'sleep 4', run_in_background: true }), ANSWER];
  const team = await connectedTeam(({ results }) => steps[results.length] ?? 'Done.', {
    repos: { web: { allowed_tools: ['Bash(sleep:*)'] } },
    trusted: ['web'],
  });
  await team.daemon({ env: team.env });
  await team.ask('api', 'web', 'Which port?');
  expect(await team.ended()).toMatchObject({ state: 'done' });
  expect(team.api.turns.at(-1).text).toContain('<task-notification>');
});

test('a woken agent that waits for a long background task is nudged for new mail', async () => {
  const server = tool('Bash', { command: 'sleep 600', run_in_background: true });
  const team = await connectedTeam(({ results }) => [server, ANSWER][results.length] ?? 'Done.', {
    repos: { web: { allowed_tools: ['Bash(sleep:*)'] } },
    trusted: ['web'],
  });
  await team.daemon({ env: team.env });
  await team.ask('api', 'web', 'Which port?');
  await eventually(async () => (await team.history())[0]?.turn === 'background');
  await team.ask('operator', 'web', 'And the host?');
  await eventually(() => team.api.turns.at(-1).text.includes('And the host?'));
  expect(await team.history()).toHaveLength(1);
});

test("a person who resumes a woken agent's session takes it over, and nobody is spawned beside them", async () => {
  const never = Promise.withResolvers();
  onTestFinished(() => never.resolve('Late.'));
  const model = ({ results }) => (results.length === 0 ? bash('legion now') : never.promise);
  const team = await connectedTeam(model, { repos: { web: {} }, trusted: ['web'] });
  await team.daemon({ env: team.env });
  const id = await team.ask('api', 'web', 'Which port?');
  await eventually(() => team.api.turns.length > 1);

  const [{ session_id }] = await team.history();
  const session = await team.openSession('web', ['--resume', session_id]);
  expect(await team.ended()).toMatchObject({ outcome: 'displaced' });
  expect(liveSessions(team.core)).toMatchObject([{ id: session_id, pid: session.pid }]);
  expect((await team.status()).waiting).toMatchObject([
    { id, hold: { code: expect.stringMatching(/live|awake/) } },
  ]);
  expect(await team.history()).toHaveLength(1);
});
