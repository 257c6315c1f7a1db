import { expect, test } from 'vitest';
import { createTeam } from '../../support/hooks.ts';

async function started(team, repo) {
  const session = team.session(repo);
  await session.start();
  return session;
}

test('a strong match is brought up once, briefly, and again after compaction', async () => {
  const team = createTeam();
  const api = await started(team, 'api');
  await team.call('memory.reflect', {
    repo: 'api',
    text: `Webhook retries duplicate charges. ${'More detail. '.repeat(200)}`,
  });
  for (let n = 0; n < 8; n++)
    await team.call('memory.reflect', { repo: 'api', text: `Filler ${n}`, force: true });
  const prompt = 'Why do webhook retries duplicate charges?';

  const first = await api.prompt(prompt);
  expect(first).toContain('Webhook retries duplicate charges.');
  expect(first.length).toBeLessThan(800);
  expect(await api.prompt(prompt)).toBe('');
  await api.start('compact');
  expect(await api.prompt(prompt)).toContain('Webhook retries duplicate charges.');
});

test('a prompt that shares one word with a reflection brings up nothing', async () => {
  const team = createTeam();
  const api = await started(team, 'api');
  await team.call('memory.reflect', { repo: 'api', text: 'Webhook retries duplicate charges.' });
  expect(await api.prompt('Document the webhook settings page for admins')).toBe('');
});

test('the rest of the identity chain comes with the first prompt only', async () => {
  const team = createTeam();
  const root = await team.idOf('memory.reflect', { repo: 'api', text: 'I own billing.', whoami: true });
  await team.call('memory.reflect', { repo: 'api', text: 'I distrust floats.', whoami: true, follows: root });
  const api = await started(team, 'api');
  expect(await api.prompt('Hello')).toContain('I distrust floats.');
  expect(await api.prompt('Hello')).toBe('');
});

test.each(['UserPromptSubmit', 'PostToolBatch', 'PostToolUse.Bash', 'PostToolUseFailure.Bash'])(
  '%s delivers mail once',
  async (fixture) => {
    const team = createTeam();
    const api = await started(team, 'api');
    await team.call('team.post', { repo: 'web', text: 'Staging is back.' });
    expect(await api.send(fixture)).toEqual({
      hookSpecificOutput: {
        hookEventName: fixture.split('.')[0],
        additionalContext: expect.stringContaining('Staging is back.'),
      },
    });
    expect(await api.send(fixture)).toBeNull();
    expect((await team.call('team.inbox', { repo: 'api' })).mail).toEqual([]);
  },
);

test("a subagent's tool calls leave the mail for its parent", async () => {
  const team = createTeam();
  const api = await started(team, 'api');
  await team.ask('web', 'api', 'Ready?');
  expect(await api.told('PostToolUse.Bash.in-subagent')).toBe('');
  expect(await api.work()).toContain('Ready?');
});

test('mail that does not fit one hook follows at the next, with none lost or repeated', async () => {
  const team = createTeam();
  const api = await started(team, 'api');
  for (let n = 0; n < 60; n++)
    await team.call('team.post', { repo: 'web', text: `piece-${n}. ${'x '.repeat(400)}` });
  const pieces = [];
  for (let text = await api.work(); text; text = await api.work()) {
    expect(text.length).toBeLessThanOrEqual(10_000);
    pieces.push(...text.match(/piece-\d+/g));
  }
  expect(pieces).toEqual(Array.from({ length: 60 }, (_, n) => `piece-${n}`));
});

test('with two sessions in one repo, an answer goes to the one that asked', async () => {
  const team = createTeam();
  const [asker, other] = [await started(team, 'api'), await started(team, 'api')];
  await asker.does('team.signal', { to: 'web', verb: 'question', note: 'Which cookie?' });
  await team.call('team.signal', { repo: 'web', to: 'api', verb: 'answer', note: 'The sid one' });
  expect(await other.work()).toBe('');
  expect(await other.send('Stop', { stop_hook_active: true })).toBeNull();
  expect(await asker.work()).toContain('The sid one');
});

test('an answer goes to another session once the one that asked has ended', async () => {
  const team = createTeam();
  const [asker, other] = [await started(team, 'api'), await started(team, 'api')];
  await asker.does('team.signal', { to: 'web', verb: 'question', note: 'Which cookie?' });
  await team.call('team.signal', { repo: 'web', to: 'api', verb: 'answer', note: 'The sid one' });
  await asker.send('SessionEnd.other');
  expect(await other.work()).toContain('The sid one');
});

test('a debounce holds mail back for its length, and loses none', async () => {
  const team = createTeam({ env: { LEGION_DELIVERY_DRAIN_DEBOUNCE_SECONDS: '600' } });
  const api = await started(team, 'api');
  await api.work();
  await team.call('team.post', { repo: 'web', text: 'Later.' });
  expect(await api.work()).toBe('');
  team.advance(600_000);
  expect(await api.work()).toContain('Later.');
});

test('the roster follows a session from idle to working and back, and to asleep', async () => {
  const team = createTeam();
  const api = await started(team, 'api');
  const states = [];
  const note = async () => states.push((await team.call('overview.roster'))[0].state);
  await note();
  for (const fixture of ['UserPromptSubmit', 'Stop', 'UserPromptSubmit', 'StopFailure', 'SessionEnd.other']) {
    await api.send(fixture);
    await note();
  }
  expect(states).toEqual(['idle', 'working', 'idle', 'working', 'idle', 'asleep']);
});

test('a session that began before Legion was connected is known from its first event', async () => {
  const team = createTeam();
  await team.ask('web', 'api', 'Anyone there?');
  expect(await team.session('api').work()).toContain('Anyone there?');
});
