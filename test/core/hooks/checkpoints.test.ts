import { expect, test } from 'vitest';
import { createTeam } from '../../support/hooks.ts';

async function setUp() {
  const team = createTeam();
  const api = team.session('api');
  await api.start();
  const checkpoints = async () =>
    (await team.call('memory.recall', { repo: 'api', domain: 'checkpoint' })).reflections;
  const transcript = (text) =>
    team.box.write(
      'transcript.jsonl',
      `${JSON.stringify({ type: 'assistant', message: { content: [{ type: 'text', text }] } })}\n`,
    );
  return { ...team, api, checkpoints, transcript };
}

test("compaction is never held up, and keeps the end of the agent's last words once", async () => {
  const { api, checkpoints, transcript } = await setUp();
  const transcript_path = transcript(`${'Earlier. '.repeat(500)}Next: the index.`);
  expect(await api.send('PreCompact.auto', { transcript_path })).toBeNull();
  await api.send('PreCompact.auto', { transcript_path });
  const [only, ...rest] = await checkpoints();
  expect(rest).toEqual([]);
  expect(only.text).toMatch(/^\[COMPACT CHECKPOINT\] \.\.\..{1900,2000}Next: the index\.$/);
  expect(only.tags).toEqual(['auto', 'precompact']);
});

test('the summary takes the place of the last words, without its analysis', async () => {
  const { api, checkpoints, transcript } = await setUp();
  await api.send('PreCompact.manual', { transcript_path: transcript('Next: the index.') });
  const compact_summary =
    '<analysis>Thinking aloud</analysis>\n<summary>Two of three tables moved.</summary>';
  await api.send('PostCompact.manual', { compact_summary });
  await api.send('PostCompact.manual', { compact_summary });
  expect((await checkpoints()).map(({ text }) => text)).toEqual([
    '[COMPACT CHECKPOINT] Two of three tables moved.\n\nLast message before compaction: Next: the index.',
  ]);
});

test('a token that the cut would split is masked all the same', async () => {
  const { api, checkpoints, transcript } = await setUp();
  await api.send('PreCompact.auto', {
    transcript_path: transcript(`ghp_${'Ab1'.repeat(12)} ${'.'.repeat(1975)}`),
  });
  expect((await checkpoints())[0].text).not.toContain('Ab1Ab1');
  await api.send('PostCompact.manual', { compact_summary: `${'.'.repeat(19_975)} ghp_${'Ab1'.repeat(12)}` });
  expect((await checkpoints())[0].text).not.toContain('Ab1Ab1');
});

test('a missing transcript leaves no checkpoint and is no failure', async () => {
  const { api, checkpoints } = await setUp();
  await api.send('PreCompact.auto');
  expect(await checkpoints()).toEqual([]);
});

test("a subagent's end is kept once, and it is told nothing, so its last message stays its result", async () => {
  const { api, checkpoints } = await setUp();
  expect([await api.send('SubagentStop'), await api.send('SubagentStop')]).toEqual([null, null]);
  await api.send('SubagentStop.compaction');
  expect(await checkpoints()).toMatchObject([
    { text: '[SUBAGENT CHECKPOINT] general-purpose: Subagent finished.', tags: ['subagent', 'auto'] },
  ]);
});

test("a subagent's checkpoint neither displaces the agent's own nor reaches the bullpen", async () => {
  const { api, session, call } = await setUp();
  await api.does('checkpoint.save', { text: 'Mine.' });
  await api.send('SubagentStop');
  expect(await session('api').start()).toMatch(/Last checkpoint.*\n.*Mine\./);
  expect((await call('team.bullpen', { repo: 'web' })).posts).toHaveLength(1);
});
