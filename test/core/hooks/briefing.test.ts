import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../../main/core/platform/clock.ts';
import { createTeam } from '../../support/hooks.ts';
import { createSandbox } from '../../support/sandbox.ts';

const positions = (text, needles) => needles.map((needle) => text.indexOf(needle));

test.each(['startup', 'resume', 'clear', 'compact', 'fork'])(
  'a %s is briefed with every section, identity first',
  async (source) => {
    const { session, call, ask } = createTeam();
    await call('memory.reflect', { repo: 'api', text: 'I own billing.', whoami: true });
    await call('memory.reflect', { repo: 'api', text: 'Never push on red.', domain: 'workflow' });
    await call('memory.reflect', { repo: 'api', text: 'Refunds round half to even.' });
    await call('checkpoint.save', { repo: 'api', text: 'Refund tests are next.' });
    await call('team.post', { repo: 'web', text: 'The new checkout shipped.' });
    await ask('web', 'api', 'Are refunds idempotent?');

    const order = [
      'I own billing.',
      'Never push on red.',
      'Are refunds idempotent?',
      'Refund tests are next.',
      'legion consult',
      'half to even',
      'checkout shipped',
    ];
    const found = positions(await session('api').start(source), order);
    expect(found).not.toContain(-1);
    expect(found).toEqual(found.toSorted((a, b) => a - b));
  },
);

test("the checkpoint is this branch's, though another branch has a newer one", async () => {
  const { session, box, folderOf } = createTeam();
  const checkpointOn = async (branch) => {
    box.git(folderOf('api'), 'checkout', '-qB', branch);
    const earlier = session('api');
    await earlier.start();
    await earlier.does('checkpoint.save', { text: `Left off on ${branch}` });
  };
  await checkpointOn('refunds');
  await checkpointOn('invoices');

  box.git(folderOf('api'), 'checkout', '-q', 'refunds');
  expect(await session('api').start()).toMatch(/Last checkpoint of api on refunds.*\n.*Left off on refunds/);
  box.git(folderOf('api'), 'checkout', '-qb', 'something-new');
  expect(await session('api').start()).toContain('Left off on invoices');
});

test('the branch name recalls an old reflection ahead of newer ones', async () => {
  const { session, call, box, folderOf } = createTeam();
  await call('memory.reflect', { repo: 'api', text: 'Passkeys need the RP id to match the origin.' });
  for (let n = 0; n < 10; n++)
    await call('memory.reflect', { repo: 'api', text: `Unrelated note ${n}`, force: true });
  expect(await session('api').start()).not.toContain('RP id');
  box.git(folderOf('api'), 'checkout', '-qb', 'feat/auth-passkeys');
  expect(await session('api').start()).toContain('RP id');
});

test('what the team did is told once, and a long backlog is a digest that never arrives as mail', async () => {
  const { session, call } = createTeam();
  await session('api').start();
  for (let n = 1; n <= 30; n++) await call('team.post', { repo: 'web', text: `Update number ${n}.` });

  const next = session('api');
  const briefing = await next.start();
  expect(briefing).toContain('Update number 30.');
  expect(briefing).toContain('and 22 more');
  expect(await next.work()).toBe('');
  expect(await session('api').start()).not.toContain('Update number');
});

test('a first session hears of the last day, and of nothing older', async () => {
  const { session, call, advance } = createTeam();
  await call('team.post', { repo: 'web', text: 'From the day before.' });
  advance(1.5 * DAY);
  await call('team.post', { repo: 'web', text: 'From today.' });
  const briefing = await session('api').start();
  expect(briefing).toContain('From today.');
  expect(briefing).not.toContain('day before');
});

test('showing an ask retires nothing: it opens every session until it is answered', async () => {
  const { session, ask, call } = createTeam();
  await ask('web', 'api', 'Which port?');
  expect(await session('api').start()).toContain('Which port?');
  expect(await session('api').start()).toContain('Which port?');
  await call('team.signal', { repo: 'api', to: 'web', verb: 'answer', note: '8080' });
  expect(await session('api').start()).not.toContain('REQUIRES A REPLY');
});

test('a briefing that would overflow is cut by priority, stays well formed, and says how to get the rest', async () => {
  const { session, call, ask } = createTeam();
  const long = (word) => `${word} ${'🙂 and so on '.repeat(900)}`;
  await call('memory.reflect', { repo: 'api', text: long('IDENTITY'), whoami: true });
  await call('memory.reflect', { repo: 'api', text: long('CONTRACT'), domain: 'workflow' });
  await call('checkpoint.save', { repo: 'api', text: long('RESUME') });
  for (let n = 0; n < 12; n++) {
    await ask('web', 'api', `ASK-${n} ${'🙂'.repeat(260)}`);
    await call('memory.reflect', { repo: 'api', text: long(`LESSON-${n}`), force: true });
    await call('team.post', { repo: 'web', text: long(`NEWS-${n}`) });
  }
  const briefing = await session('api').start();
  expect(briefing.length).toBeLessThanOrEqual(10_000);
  expect(briefing.isWellFormed()).toBe(true);
  for (const kept of ['IDENTITY', 'CONTRACT', 'ASK-0', 'RESUME']) expect(briefing).toContain(kept);
  expect(briefing).toMatch(/Left out for length:.*`legion (recall --latest|bullpen)`/);
});

test('a worktree and a subfolder are briefed as the repo they belong to', async () => {
  const { session, call, box, folderOf } = createTeam();
  await session('api').start();
  await call('memory.reflect', { repo: 'api', text: 'Shared across worktrees.' });
  const worktree = path.join(box.home, 'hotfix');
  box.git(folderOf('api'), 'worktree', 'add', '-q', worktree);
  fs.mkdirSync(path.join(worktree, 'src'));
  expect(await session('api', { cwd: path.join(worktree, 'src') }).start()).toContain(
    'Shared across worktrees.',
  );
});

test('a session whose folder is gone keeps its repo, and an unknown one is told why it has none', async () => {
  const { session } = createTeam();
  const api = session('api');
  await api.start();
  fs.rmSync(api.cwd, { recursive: true });
  expect(await api.start('resume')).toContain('in the repo api.');
  await expect(session('api').start()).rejects.toThrow(`${api.cwd} does not exist`);
});

test('LEGION_REPO overrides the folder', async () => {
  const { session } = createTeam({ env: { LEGION_REPO: 'platform' } });
  expect(await session('api').start()).toContain('in the repo platform.');
});

test("the shell is marked with the agent's name, quoted", async () => {
  const box = createSandbox();
  const file = box.write('env.sh', 'export OTHER=1\n');
  const { session, call, folderOf } = createTeam({ box, env: { CLAUDE_ENV_FILE: file } });
  await call('watch.add', { path: folderOf('api'), agent: "it's$(me)" });
  await session('api').start();
  expect(fs.readFileSync(file, 'utf8')).toBe(`export OTHER=1\nexport LEGION_AGENT='it'\\''s$(me)'\n`);
});
