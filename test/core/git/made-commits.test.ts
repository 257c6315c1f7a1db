import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createGuarded } from '../../support/guards.ts';

/** On `feat/x`, beside the branch `other`. Each has a commit of its own, and `files` are the other's. */
async function start(files = { 'other.ts': 'other\n' }) {
  const team = await createGuarded();
  const { box, clone, session, bash, call } = team;
  clone.git('switch', '-q', '-c', 'other');
  clone.commit(files, 'feat(x): theirs');
  clone.git('switch', '-q', 'feat/x');
  clone.commit({ 'a.ts': 'ours\n' }, 'feat(x): ours');
  const shell = (line) =>
    spawnSync('bash', ['-c', line], { cwd: clone.folder, env: { ...box.env, GIT_EDITOR: 'true' } });
  return {
    ...team,
    shell,
    /** One round of tool calls, between its two hooks. */
    async round(...lines) {
      for (const line of lines) {
        expect((await bash(line)).outcome).toBe('pass');
        shell(line);
      }
      await session.work();
    },
    async rows() {
      const { rows } = await call('audit.list', { action: 'commit' });
      return rows.reverse().map((row) => ({ ...row, details: JSON.parse(row.details) }));
    },
  };
}

test.each([
  ['git revert --no-edit HEAD', 'git revert', 'Revert "feat(x): ours"'],
  ['git merge other', 'git merge', "Merge branch 'other' into feat/x"],
  ['git pull --no-rebase . other', 'git pull', "Merge branch 'other' into feat/x"],
  ['git cherry-pick other', 'git cherry-pick', 'feat(x): theirs'],
  ['git rebase other', 'git rebase', 'feat(x): ours'],
  ['git format-patch -1 other --stdout | git am', 'git am', 'feat(x): theirs'],
])('%s is audited as the commit that it made', async (line, made_by, subject) => {
  const { round, rows, clone } = await start();
  await round(line);
  await round('ls');
  const details = { made_by, subject, post_sha: clone.git('rev-parse', 'HEAD'), checkout: clone.folder };
  expect(await rows()).toMatchObject([{ actor: 'agent:api', target_ref: 'feat/x', details }]);
});

test('a merge with conflicts is audited when it is continued', async () => {
  const { round, rows } = await start({ 'a.ts': 'theirs\n' });
  await round('git merge other');
  expect(await rows()).toEqual([]);
  await round('git add a.ts && git merge --continue');
  expect(await rows()).toMatchObject([{ details: { made_by: 'git merge' } }]);
});

test('what makes no commit, or makes it in a repo that is not watched, leaves no row', async () => {
  const { round, rows } = await start();
  await round('git switch -c behind main && git merge other', 'git revert --no-commit HEAD');
  await round('cd ../scratch && git merge --no-ff HEAD');
  expect(await rows()).toEqual([]);
});

test('several commits of a round have a row each, and one that Legion made keeps its own', async () => {
  const { bash, shell, session, rows, clone, box } = await start();
  for (const line of ['git revert --no-edit HEAD', 'git merge other']) {
    await bash(line);
    shell(line);
  }
  box.ok(['commit', '--allow-empty', '--message', 'chore(x): again'], { cwd: clone.folder });
  await session.work({ agent_id: 'a-subagent' });
  expect(await rows()).toHaveLength(1);
  await session.work();
  expect((await rows()).map(({ details }) => details.made_by)).toEqual([
    undefined,
    'git revert',
    'git merge',
  ]);
});
