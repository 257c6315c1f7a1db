import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOUR } from '../../../main/core/platform/clock.ts';
import { writeState } from '../../../main/core/watch/state.ts';
import { agent } from '../../support/core.ts';
import { addRateLimits } from '../../support/usage.ts';
import { createWakes, eventually } from '../../support/wakes.ts';

// Who is woken, where, and with what. The daemon and the runners are real; the agent is the stand-in.

describe.each(['pty', 'print'])('in %s mode', (spawn_mode) => {
  test('ten signals for one sleeper are one wake, in its repo', async () => {
    const team = createWakes({ settings: { spawn_mode } });
    const ids = [];
    for (let n = 0; n < 10; n++) ids.push(await team.ask('web', 'api', `Question ${n}`));
    await team.daemon();
    expect(await team.ended()).toMatchObject({ state: 'done', outcome: 'unproductive', signal_ids: ids });
    await team.held(ids[9], 'unanswered');

    const [start, ...more] = team.events('start');
    expect(more).toEqual([]);
    expect(start).toMatchObject({ repo: 'api', isTerminal: spawn_mode === 'pty' });
    for (const id of ids) expect(start.prompt).toContain(id);
    expect(await team.pending('api')).toHaveLength(10);
  });

  test("a signal's text arrives once and whole, without control characters, and meets no shell", async () => {
    const team = createWakes({ settings: { spawn_mode } });
    await team.daemon();
    await team.post(
      'web',
      '@api question -- $(touch a) `touch b`; touch c\nline\x1b[201~ two\x07\x9b\u202e\rthree',
    );
    const { prompt } = await team.started();
    await team.ended();
    expect(prompt).toContain('$(touch a) `touch b`; touch c\n  line[201~ two\n  three');
    expect(prompt).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    expect(fs.readdirSync(team.folders.api)).toEqual(['.git']);
  });
});

test('a signal is heard from the change log, with the poll a week away', async () => {
  const team = createWakes({ settings: { poll_interval_secs: 604_800 } });
  await team.daemon();
  await team.signal('web', 'api', 'info', { note: 'For the record' });
  await team.post('web', 'A musing');
  const id = await team.ask('api', 'web');
  expect(await team.ended()).toMatchObject({ agent: 'web', signal_ids: [id] });
  expect(await team.history()).toHaveLength(1);
});

test('one broadcast to 17 repos runs no more than the cap at once, and reaches them all', async () => {
  const names = Array.from({ length: 17 }, (_, n) => `repo${n}`);
  const team = createWakes({ repos: Object.fromEntries(names.map((name) => [name, {}])) });
  for (const name of names) team.act(name, { takesMs: 300 });
  await team.signal('operator', 'all', 'request', { note: 'Update your README' });
  await team.daemon();
  await eventually(async () => (await team.history()).filter(({ ended_at }) => ended_at).length === 17);

  let running = 0;
  expect(
    Math.max(...team.events().map(({ event }) => (event === 'start' ? ++running : --running))),
  ).toBeLessThanOrEqual(4);
  expect(
    team
      .events('start')
      .map(({ repo }) => repo)
      .sort(),
  ).toEqual(names.toSorted());
  expect((await team.status()).waiting).toEqual([]);
});

test("an answer and the operator's word skip the cooldown, and a forged answer wakes nobody", async () => {
  const team = createWakes({ repos: { api: {} }, settings: { cooldown_secs: 3600 } });
  await team.daemon();
  const other = await team.ask('web', 'api');
  await team.ended();
  await team.held(await team.ask('web', 'api'), 'cooldown');

  const mine = await team.ask('api', 'web', 'Which port?');
  const forged = [
    await team.post('web', '@api answer {resolves: 019b5a2e-7c1d-7e55-9f0a-3b6d2c8e4f71} -- invented'),
    await team.post('web', `@api answer {resolves: ${other}} -- not its ask`),
    await team.post('ios', `@api answer {resolves: ${mine}} -- never asked`),
  ];
  expect((await team.status()).waiting.filter(({ id }) => forged.includes(id))).toEqual([]);

  const answer = await team.signal('web', 'api', 'answer', { note: '8443' });
  expect((await team.ended(2)).signal_ids).toContain(answer);
  expect((await team.started(2)).prompt).toMatch(/YOUR ASK WAS ANSWERED[\s\S]*8443/);
  const decision = await team.signal('operator', 'api', 'decision', { note: 'Ship it' });
  expect((await team.ended(3)).signal_ids).toEqual([decision]);
});

test("two repos of one agent are one wake, in the owner's folder, which names the repo concerned", async () => {
  const team = createWakes({ repos: { mobile: { agent: 'web' }, web: {} } });
  await team.ask('api', 'mobile');
  await team.ask('api', 'web');
  await team.daemon();
  await team.ended();
  expect(team.events('start')).toMatchObject([
    { repo: 'web', prompt: expect.stringContaining(`your repo mobile, in ${team.folders.mobile}`) },
  ]);
});

test('an agent without a repo of its own name is woken where the signal was sent', async () => {
  const team = createWakes({ repos: { web: { agent: 'frontend' }, mobile: { agent: 'frontend' } } });
  await team.daemon();
  await team.ask('api', 'mobile');
  expect(await team.started()).toMatchObject({ repo: 'mobile', env: { LEGION_AGENT: 'frontend' } });
});

test("nobody is spawned where a person's session is open, until its process is gone", async () => {
  const team = createWakes();
  const person = team.box.start([], { program: ['sleep', '600'] });
  team.box.ok(['watch', 'session-start', '--repo', 'api', '--pid', String(person.pid)]);
  await team.daemon();
  await team.held(await team.ask('web', 'api'), 'deaf');
  expect(await team.history()).toEqual([]);
  person.kill('SIGKILL');
  await team.started();
});

test('two agents that keep waking each other are held for the operator, who may start the next wake', async () => {
  const team = createWakes({ settings: { max_chain_depth: 3 } });
  const asks = (from, to) =>
    team.act(from, { runs: [['signal', '--to', to, '--verb', 'question', '--note', 'And you?']] });
  asks('api', 'web');
  asks('web', 'api');
  await team.daemon();
  await team.ask('web', 'api');
  await team.ended(3);
  const [held] = await eventually(() => {
    const queue = team.box.json(['approvals', 'list']);
    return queue.length > 0 && queue;
  });
  expect(held).toMatchObject({ id: 'wake-web', kind: 'wake', why: 'chain' });
  expect((await team.history()).map(({ depth }) => depth)).toEqual([1, 2, 3]);
  expect(team.box.json(['watch', 'delegated-needs-attention', '--repo', 'api'])).toMatchObject([
    { agent: 'web' },
  ]);

  expect(await team.refusal('watch.wake', { agent: 'web' }, agent('api'))).toContain('OperatorOnly');
  team.act('web', {});
  expect(team.box.ok(['approvals', 'approve', held.id])).toBe('waking: web');
  expect(await team.ended(4)).toMatchObject({ agent: 'web', depth: 1 });
  expect(team.box.ok(['audit', '--action', 'start-wake'])).toMatch(/\[success\][\s\S]*\[rejected\]/);
});

test.each([['watch'], ['daemon', '--port', '0']])(
  'a spent quota spawns nobody and says so once, under %s',
  async (...args) => {
    const team = createWakes();
    addRateLimits(team.core, { five: [99.5, HOUR] });
    await team.daemon({ args });
    await team.held(await team.ask('web', 'api'), 'quota');
    expect(team.box.ok(['watch', 'status'])).toMatch(/halted: The 5-hour quota is 100% spent \(\d+m left\)/);
    const told = async (word) =>
      (await team.bullpen()).filter(({ text }) => text.startsWith(`QUOTA ${word}`));
    await eventually(async () => (await told('PANIC')).length > 0);
    expect(await team.history()).toEqual([]);

    addRateLimits(team.core, { five: [3, HOUR] });
    await team.ended();
    expect([(await told('PANIC')).length, (await told('RECOVERED')).length]).toEqual([1, 1]);
  },
);

test('anyone may pause, only the operator resumes, and the signal is kept meanwhile', async () => {
  const team = createWakes();
  await team.call('watch.pause', {}, agent('web'));
  await team.daemon();
  const id = await team.ask('web', 'api');
  await team.held(id, 'paused');
  expect(await team.refusal('watch.resume', {}, agent('web'))).toContain('OperatorOnly');
  expect(team.box.ok(['watch', 'resume'])).toBe('Wakes are resumed.');
  expect(await team.ended()).toMatchObject({ signal_ids: [id] });
});

test("a woken agent's environment is built on purpose", async () => {
  const team = createWakes({
    repos: { api: { permission_mode: 'plan', allowed_tools: ['Edit', 'Bash(npm test:*)'] } },
    settings: { pass_env: ['JAVA_*'] },
  });
  const kept = { JAVA_HOME: '/java', SSH_AUTH_SOCK: '/ssh' };
  const dropped = {
    ...{ ELECTRON_RUN_AS_NODE: '1', ANTHROPIC_API_KEY: 'made-up', ANTHROPIC_AUTH_TOKEN: 'made-up' },
    ...{
      CLAUDECODE: '1',
      CLAUDE_CODE_SESSION_ID: 'theirs',
      LEGION_REPO: 'web',
      DATABASE_URL: 'of-another-repo',
    },
  };
  await team.daemon({ env: { ...kept, ...dropped, LEGION_AGENT: 'web' } });
  await team.ask('web', 'api');
  const { env, args } = await team.started();
  const [{ id }] = await team.history();
  expect(env).toMatchObject({
    ...kept,
    LEGION_AGENT: 'api',
    LEGION_AUTO_WAKE: '1',
    LEGION_WAKE_ATTEMPT_ID: id,
    LEGION_SPAWN_SOURCE: 'watch-pty',
  });
  expect(Object.keys(dropped).filter((name) => name in env)).toEqual([]);
  expect(args.slice(0, -1)).toEqual([
    '--permission-mode',
    'plan',
    '--allowedTools',
    'Edit',
    'Bash(npm test:*)',
    '--',
  ]);
});

test('a missing folder or program is named, the other repos carry on, and mending it is enough', async () => {
  const team = createWakes({ repos: { api: {}, web: { agent_command: ['no-such-agent'] }, ios: {} } });
  fs.rmSync(team.folders.api, { recursive: true });
  await team.daemon();
  expect((await team.held(await team.ask('ios', 'api'), 'unfit')).reason).toContain(
    'The folder of api is missing',
  );
  expect((await team.held(await team.ask('ios', 'web'), 'unfit')).reason).toContain(
    '"no-such-agent" was not found',
  );
  expect((await team.call('overview.needsYou')).map(({ headline }) => headline)).toEqual([
    'api cannot be started',
    'web cannot be started',
  ]);
  await team.ask('operator', 'ios');
  expect(await team.ended()).toMatchObject({ agent: 'ios' });

  fs.mkdirSync(team.folders.api);
  expect(await team.ended(2)).toMatchObject({ agent: 'api', state: 'done' });
});

test('watch.toml and verb manifests reload, and a broken edit keeps the last good version and says so', async () => {
  const team = createWakes({ settings: { max_concurrent_wakes: 1 } });
  const manifest = team.box.write(
    path.join(team.paths.verbs, 'ours.toml'),
    '[verbs.review]\nshape = "wake"\n',
  );
  team.act('api', { stays: true });
  const daemon = await team.daemon();
  await team.signal('ios', 'api', 'review');
  await team.started();

  fs.appendFileSync(team.paths.watchToml, 'this is not TOML\n');
  fs.appendFileSync(manifest, 'nor is this\n');
  const sent = team.box.legion(['signal', '--repo', 'ios', '--to', 'web', '--verb', 'review']);
  expect(sent.stderr).toMatch(
    /ours.toml, line 3.*last good version[\s\S]*watch.toml, line \d+.*last good version/,
  );
  await team.held(sent.stdout.trim(), 'cap');
  expect(team.box.ok(['watch', 'status'])).toMatch(/problems:\n.*watch.toml, line.*\n.*ours.toml, line 3/);
  await eventually(() => daemon.output.stderr.includes('last good version'));
  expect(team.box.legion(['watch', 'remove', 'web']).code).toBe(1);

  team.configure({ max_concurrent_wakes: 2 });
  expect(await team.started(2)).toMatchObject({ repo: 'web' });
});

test('a schedule and a deferral that fall due each wake their agent once', async () => {
  const team = createWakes();
  team.advance(-48 * HOUR);
  await team.call('schedules.create', {
    name: 'night',
    cron: '*/600m',
    command: '@api request -- Explore',
    repo: 'api',
  });
  await team.call('work.defer', { 'work-item': '42', repo: 'web', until: '1d' });
  team.advance(48 * HOUR);
  await team.daemon();
  await team.ended(1, 'api');
  await team.ended(1, 'web');
  expect(Object.fromEntries(team.events('start').map(({ repo, prompt }) => [repo, prompt]))).toEqual({
    api: expect.stringContaining('Explore'),
    web: expect.stringMatching(/@web routing.*42/),
  });
  expect(await team.bullpen()).toHaveLength(2);
});

test.each([
  ['watch.pause', {}],
  ['watch.dismiss', { agent: 'web' }],
])('a wake that is queued behind the cap is shown, and %s drops it', async (name, input) => {
  const team = createWakes({ settings: { max_concurrent_wakes: 1 } });
  team.act('api', { stays: true });
  await team.daemon();
  await team.ask('web', 'api');
  await team.started();
  expect(team.box.ok(['watch', 'wake', 'web'])).toContain('queued: web');
  expect(team.box.ok(['watch', 'status'])).toContain('queued: web');
  expect((await team.call('overview.roster')).at(-1)).toMatchObject({ agent: 'web', hold: { code: 'cap' } });
  await team.call(name, input);
  expect((await team.status()).queued).toEqual([]);
});

test('a folder that gets another name during its wake gets no second agent', async () => {
  const team = createWakes();
  team.act('api', { stays: true });
  await team.daemon();
  await team.ask('web', 'api');
  await team.started();
  team.box.ok(['watch', 'remove', 'api']);
  team.box.ok(['watch', 'add', team.folders.api, '--name', 'backend']);
  await team.held(await team.ask('web', 'backend'), 'awake');
});

test('what a woken agent posts over HTTP is part of its chain', async () => {
  const team = createWakes({ settings: { max_chain_depth: 1 } });
  team.act('api', { stays: true });
  await team.daemon();
  await team.ask('web', 'api');
  await team.started();
  await team.held(
    await team.idOf('team.post', { repo: 'api', text: '@web request -- Again' }, agent(null)),
    'chain',
  );
});

test('an ask outlasts a long pause and a restart, while one from long before waking began waits for the operator', async () => {
  const team = createWakes();
  team.advance(-100 * HOUR);
  const ancient = await team.ask('ios', 'web');
  team.advance(30 * HOUR);
  writeState(team.core, 'watching_since', team.core.clock().toISOString());
  const kept = await team.ask('web', 'api');
  team.advance(70 * HOUR);
  await team.daemon();
  expect(await team.ended()).toMatchObject({ signal_ids: [kept] });
  await team.held(ancient, 'old');
});
