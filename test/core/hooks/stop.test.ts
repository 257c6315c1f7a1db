import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createTeam } from '../../support/hooks.ts';

const NUDGE = 'same problem tomorrow';
const calls = (...tools) => ({
  tool_calls: tools.map(([tool_name, command]) => ({ tool_name, tool_input: { command } })),
});

async function setUp(options) {
  const team = createTeam(options);
  const api = team.session('api');
  await api.start();
  return { ...team, api };
}

describe('the request to reflect', () => {
  test('comes once after real work, as context and not as a block', async () => {
    const { api } = await setUp();
    await api.work();
    expect(await api.send('Stop')).toEqual({
      hookSpecificOutput: { hookEventName: 'Stop', additionalContext: expect.stringContaining(NUDGE) },
    });
    expect(await api.send('Stop')).toBeNull();
    await api.prompt('More');
    await api.work();
    expect(await api.send('Stop')).toBeNull();
  });

  test.each([
    ['no tools', [], false],
    ['one read', [['Read']], false],
    ['only talk with the team', [['Bash', 'legion bullpen'], ['mcp__plugin_legion_legion__signal']], false],
    ['three look-ups', [['Read'], ['Grep'], ['Read']], true],
    ['an edit', [['Edit']], true],
  ])('after %s', async (_name, tools, expected) => {
    const { api } = await setUp();
    await api.work(calls(...tools));
    expect((await api.told('Stop')).includes(NUDGE)).toBe(expected);
  });

  test('is spared a session that has reflected, until it compacts', async () => {
    const { api } = await setUp();
    await api.work();
    await api.does('memory.reflect', { text: 'Already noted.' });
    expect(await api.send('Stop')).toBeNull();
    await api.start('compact');
    await api.work();
    expect(await api.told('Stop')).toContain(NUDGE);
  });

  test('is owed to each session, also in one folder', async () => {
    const { api, session } = await setUp();
    for (const one of [api, session('api')]) {
      await one.work();
      expect(await one.told('Stop')).toContain(NUDGE);
    }
  });

  test("stays out of another hook's loop, but follows Legion's own hold", async () => {
    const { api, ask } = await setUp();
    await api.work();
    expect(await api.send('Stop', { stop_hook_active: true })).toBeNull();
    await ask('web', 'api', 'Ready?');
    expect((await api.send('Stop')).decision).toBe('block');
    await api.does('team.signal', { to: 'web', verb: 'answer', note: 'Yes' });
    expect(await api.told('Stop', { stop_hook_active: true })).toContain(NUDGE);
  });
});

describe('the hold', () => {
  test('shows the ask exactly as pending-replies prints it, three times at most', async () => {
    const { api, ask, box } = await setUp();
    await ask('web', 'api', 'Ready?');
    const block = { decision: 'block', reason: box.ok(['pending-replies', '--repo', 'api']) };
    const answers = [];
    for (let n = 0; n < 4; n++) answers.push(await api.send('Stop', { stop_hook_active: n > 0 }));
    expect(answers).toEqual([block, block, block, null]);
  });

  test('is bounded in one turn even when new asks keep coming, and starts over with a prompt', async () => {
    const { api, ask } = await setUp();
    let holds = 0;
    for (let n = 0; n < 20; n++) {
      await ask('web', 'api', `Number ${n}?`);
      if (await api.send('Stop', { stop_hook_active: n > 0 })) holds++;
    }
    expect(holds).toBe(8);
    await api.prompt('Go on');
    expect((await api.send('Stop')).decision).toBe('block');
  });

  test('is not caused by a broadcast or a musing, which wait for the next prompt', async () => {
    const { api, ask, call } = await setUp();
    await ask('web', 'all', 'Anyone?');
    await call('team.post', { repo: 'web', text: 'Just a thought.' });
    expect(await api.send('Stop')).toBeNull();
    expect(await api.prompt('Hello')).toMatch(/Anyone\?[\s\S]*Just a thought/);
  });

  test('falls on the session that was handed the ask, and on its sibling only once it has ended', async () => {
    const { api, session, ask } = await setUp();
    const sibling = session('api');
    await sibling.start();
    await ask('web', 'api', 'Ready?');
    expect(await api.prompt('Hello')).toContain('Ready?');
    expect(await sibling.send('Stop')).toBeNull();
    await api.send('SessionEnd.other');
    expect((await sibling.send('Stop')).decision).toBe('block');
  });

  test('is skipped with LEGION_SKIP_STOP_BLOCK, which is logged', async () => {
    const { api, ask, core } = await setUp({ env: { LEGION_SKIP_STOP_BLOCK: '1' } });
    await ask('web', 'api', 'Ready?');
    expect(await api.send('Stop')).toBeNull();
    expect(JSON.parse(fs.readFileSync(core.config.paths.bypasses, 'utf8'))).toMatchObject({
      repo: 'api',
      session_id: api.id,
      tool: 'Stop',
    });
  });
});

test('an answer that lands as the turn ends is still delivered', async () => {
  const { api, call } = await setUp();
  await api.does('team.signal', { to: 'web', verb: 'question', note: 'Which cookie?' });
  await call('team.signal', { repo: 'web', to: 'api', verb: 'answer', note: 'The sid one' });
  expect(await api.told('Stop')).toContain('The sid one');
  expect(await api.send('Stop', { stop_hook_active: true })).toBeNull();
});
