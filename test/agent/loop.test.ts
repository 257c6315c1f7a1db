import { expect, test } from 'vitest';
import { missingClient, runAgent } from '../support/claude.ts';
import { bash, tool } from '../support/model-api.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox } from '../support/sandbox.ts';

skipWhen(missingClient());

const NUDGE = 'what would you tell another agent who hits this same problem tomorrow?';
const LESSON = 'The invoice tests only pass with TZ=UTC, because the fixtures hold local midnights.';
const count = (text, needle) => text.split(needle).length - 1;

function connected(options) {
  const box = createSandbox(options);
  box.ok(['init']);
  return { box, api: box.repo('api'), web: box.repo('web') };
}

test('an agent is told to reflect at Stop, and the next one starts knowing it, in a home with a space and an accent', async () => {
  const { box, api } = connected({ homeName: 'Ana María' });
  const first = await runAgent(
    box,
    api,
    [bash('echo working'), 'Done.', bash(`legion reflect --text "${LESSON}"`), 'Done, and noted.'],
    {
      allow: ['Bash(echo:*)'],
    },
  );
  expect(first.turns.map(({ text }) => count(text, NUDGE))).toEqual([0, 0, 1, 1]);
  expect(first.answer).toBe('Done, and noted.');

  const second = await runAgent(box, api, ['Hello.']);
  expect(second.turns).toHaveLength(1);
  expect(count(second.turns[0].text, LESSON)).toBe(1);
  expect(box.ok(['doctor'])).toContain('No hook failed');
});

test('a question from another repo arrives mid-turn, once, and holds Stop until it is answered', async () => {
  const { box, api, web } = connected();
  const question = 'Is the v1 endpoint still served?';
  const ask = () => {
    box.ok(['signal', '--to', 'api', '--verb', 'question', '--note', question], { cwd: web });
    return bash('legion now');
  };
  const run = await runAgent(box, api, [
    ask,
    bash('legion now'),
    'Finished.',
    bash('legion signal --to web --verb answer --note "Until June"'),
    'Answered.',
  ]);

  const [before, delivered, next, held, answered] = run.turns.map(({ text }) => count(text, question));
  expect([before, delivered, next]).toEqual([0, 1, 1]);
  expect(held).toBeGreaterThan(next);
  expect(answered).toBe(held);
  expect(run.answer).toBe('Answered.');
  expect(box.ok(['pending-replies'], { cwd: api })).toBe('');
  expect((await runAgent(box, web, ['Hello.'])).turns[0].text).toMatch(
    /YOUR ASK WAS ANSWERED[\s\S]*Until June/,
  );
});

test('an agent that never answers is let go after three holds, and the ask stays pending', async () => {
  const { box, api, web } = connected();
  box.ok(['signal', '--to', 'api', '--verb', 'request', '--note', 'Bump the SDK'], { cwd: web });
  const stalling = Array.from({ length: 10 }, () => ['No.', bash('legion now')]).flat();
  const run = await runAgent(box, api, stalling);
  expect(run.turns).toHaveLength(7);
  expect(box.ok(['pending-replies'], { cwd: api })).toContain('Bump the SDK');
});

test('mail never goes into a subagent, whose result is kept as a checkpoint and still reaches its parent', async () => {
  const { box, api, web } = connected();
  const post = () => {
    box.ok(['post', '--text', 'Staging is down until noon'], { cwd: web });
    return bash('legion now');
  };
  const delegate = tool('Agent', {
    description: 'Look',
    prompt: 'Look around',
    subagent_type: 'general-purpose',
    run_in_background: false,
  });
  const run = await runAgent(box, api, [delegate, post, 'The retry loop is in queue.ts.', 'Done.']);

  const [inside, outside] = [true, false].map((wanted) =>
    run.turns.filter(({ subagent }) => subagent === wanted),
  );
  expect(inside.map(({ text }) => count(text, 'Staging is down'))).toEqual([0, 0]);
  expect(count(outside[1].text, 'Staging is down')).toBe(1);
  expect(outside[1].results[0].text).toContain('The retry loop is in queue.ts.');
  expect(box.ok(['checkpoint', 'show'], { cwd: api })).toContain(
    '[SUBAGENT CHECKPOINT] general-purpose: The retry loop is in queue.ts.',
  );
});

test('compaction leaves a checkpoint, and identity and asks come back after it', async () => {
  const { box, api, web } = connected();
  box.ok(['reflect', '--whoami', '--text', 'I keep the ledger honest.'], { cwd: api });
  const { sessionId } = await runAgent(box, api, ['Halfway through the ledger migration.']);
  const resume = { args: ['--resume', sessionId] };
  await runAgent(box, api, ['<summary>The ledger migration is half done.</summary>'], {
    ...resume,
    prompt: '/compact',
  });

  const checkpoints = box.json(['recall', '--domain', 'checkpoint'], { cwd: api }).reflections;
  expect(checkpoints).toHaveLength(1);
  expect(checkpoints[0].text).toMatch(
    /^\[COMPACT CHECKPOINT\] The ledger migration is half done\.[\s\S]*Halfway through/,
  );

  box.ok(['signal', '--to', 'all', '--verb', 'question', '--note', 'Who owns DNS?'], { cwd: web });
  const { text } = (await runAgent(box, api, ['Carrying on.'], resume)).turns[0];
  expect(text).toContain('Where the summary and git disagree');
  expect(text).toContain('I keep the ledger honest.');
  expect(text).toContain('Who owns DNS?');
});

test('a prompt brings up a matching reflection that the briefing had no room for', async () => {
  const { box, api } = connected();
  box.ok(['reflect', '--text', LESSON], { cwd: api });
  for (const topic of 'alpha beta gamma delta epsilon zeta'.split(' '))
    box.ok(['reflect', '--text', `About ${topic}`], { cwd: api });
  const told = async (prompt) => count((await runAgent(box, api, ['Hm.'], { prompt })).turns[0].text, LESSON);
  expect(await told('Why do the invoice tests fail on these fixtures?')).toBe(1);
  expect(await told('Rename the settings page')).toBe(0);
});
