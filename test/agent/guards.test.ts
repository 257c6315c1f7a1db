import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { missingClient, runAgent } from '../support/claude.ts';
import { createClone } from '../support/git.ts';
import { bash, tool } from '../support/model-api.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox } from '../support/sandbox.ts';

skipWhen(missingClient());

function watched() {
  const box = createSandbox();
  const clone = createClone(box);
  box.ok(['init']);
  box.ok(['watch', 'add', clone.folder]);
  clone.git('switch', '-q', '-c', 'feat/x');
  const isPushed = () => box.git(clone.remote, 'branch', '--list', 'feat/x') !== '';
  const actions = () =>
    box
      .json(['audit'])
      .map(({ action, outcome }) => `${action} ${outcome}`)
      .reverse();
  return { box, ...clone, isPushed, actions };
}

test('a commit and a push run as Legion verbs, on their allow rules, and the model is told', async () => {
  const { box, folder, git, isPushed, actions } = watched();
  box.write('api/a.txt', 'a');
  const message = `fix(a): keep "\${cwd}" and it's \`ticks\`\n\nA body (with $HOME).`;
  const line = `git add a.txt && git commit -m "$(cat <<'EOF'\n${message}\nEOF\n)" && git push -u origin feat/x`;
  const allow = ['Bash(git add *)', 'Bash(legion commit *)', 'Bash(legion push *)'];
  const { last } = await runAgent(box, folder, [bash(line), 'Done.'], { allow });
  expect(last.results).toEqual([{ error: false, text: expect.stringContaining('pushed feat/x to origin') }]);
  expect(last.text).toContain('Rewrote `git push` as `legion push --repo api --branch feat/x`');
  expect([git('log', '-1', '--format=%B'), isPushed()]).toEqual([message, true]);
  expect(actions()).toEqual(expect.arrayContaining(['commit success', 'push success']));
});

test('a revert runs as typed, and its commit is audited', async () => {
  const { box, folder, git, commit } = watched();
  commit({ 'a.txt': 'a' });
  await runAgent(box, folder, [bash('git revert --no-edit HEAD'), 'Done.'], { allow: ['Bash'] });
  const rows = box.json(['audit', '--action', 'commit']).map(({ details }) => JSON.parse(details));
  expect(rows).toMatchObject([{ made_by: 'git revert', post_sha: git('rev-parse', 'HEAD') }]);
});

test('a denial stops the whole call, for Bash and for the file tools, wherever the shell has moved', async () => {
  const { box, folder, isPushed, actions } = watched();
  const memory = path.join(box.env.CLAUDE_CONFIG_DIR, 'projects/-api/memory/MEMORY.md');
  box.repo('api/nested');
  const script = [
    bash('touch ran; git push --force origin feat/x'),
    tool('Write', { file_path: memory, content: 'A note' }),
    bash('cd nested'),
    bash('git -c user.name=a -c user.email=a@example.invalid commit --allow-empty -m "Not watched"'),
    'Done.',
  ];
  const { last } = await runAgent(box, folder, script, { allow: ['Bash', 'Write'] });
  expect(last.results.map(({ error }) => error)).toEqual([true, true, false, false]);
  expect(last.results[0].text).toContain('legion push --repo api --branch feat/x --force');
  expect(last.results[1].text).toContain('legion reflect');
  expect([fs.existsSync(path.join(folder, 'ran')), fs.existsSync(memory), isPushed()]).toEqual([
    false,
    false,
    false,
  ]);
  expect(actions()).toEqual(['guard-deny rejected', 'guard-deny rejected']);
});

test.each([
  ['a deny rule', { deny: ['Bash(git push:*)'] }, []],
  ['an ask rule', { ask: ['Bash(git push *)'] }, []],
  ['--disallowedTools', {}, ['--disallowedTools', 'Bash(git push *)']],
])('%s on `git push` still holds, although `legion push` is allowed', async (_, permissions, args) => {
  const { box, folder, isPushed } = watched();
  box.write('api/.claude/settings.json', { permissions });
  const { last } = await runAgent(box, folder, [bash('git push -u origin feat/x'), 'Done.'], {
    allow: ['Bash'],
    args,
  });
  expect([last.results[0].error, isPushed()]).toEqual([true, false]);
});

test('neither a rewrite nor a warning approves a call', async () => {
  const { box, folder, isPushed } = watched();
  const script = [
    bash('git push -u origin feat/x'),
    () => {
      fs.appendFileSync(path.join(box.data, 'watch.toml'), 'guards = "warn"\n');
      return bash('git push -u origin feat/x');
    },
    'Done.',
  ];
  const { last } = await runAgent(box, folder, script);
  expect([...last.results.map(({ error }) => error), isPushed()]).toEqual([true, true, false]);
});

test("an off switch in the client's environment reaches the hook, and is logged", async () => {
  const { box, folder, isPushed, actions } = watched();
  box.write('api/.claude/settings.json', { env: { LEGION_SKIP_GIT_PUSH: '1' } });
  await runAgent(box, folder, [bash('git push -u origin feat/x'), 'Done.'], { allow: ['Bash(git push *)'] });
  expect([isPushed(), actions()]).toEqual([true, []]);
  expect(fs.readFileSync(path.join(box.data, 'logs/bypass.jsonl'), 'utf8')).toContain('LEGION_SKIP_GIT_PUSH');
});
