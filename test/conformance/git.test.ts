import { expect, test } from 'vitest';
import { openProject } from './project.ts';
import { expectFields, shape } from './terminal.ts';

test('commit takes its message in three ways, checks it, and audits every attempt', async () => {
  const { prints, refuses, write, stage, git, folder, audited } = await openProject();
  const committed = new RegExp(`^committed [0-9a-f]{8} on main \\(${folder}\\)$`);
  write('loose.txt', 'not staged');
  write('commit-msg.txt', 'feat(auth): add passkeys\n\nPasswords leak.\n');
  for (const [line, subject] of [
    [
      'legion commit --repo myproject --message "fix(auth): refuse old tokens"',
      'fix(auth): refuse old tokens',
    ],
    ['legion commit --repo myproject --message-file commit-msg.txt', 'feat(auth): add passkeys'],
    ['echo "docs(auth): explain" | legion commit --repo myproject', 'docs(auth): explain'],
    ['legion commit --repo myproject --card 42 --message "test(auth): cover"', 'test(auth): cover'],
  ]) {
    stage({ 'auth.ts': subject });
    prints(line, committed);
    expect(git('show', '--format=%s', '--name-only')).toBe(`${subject}\n\nauth.ts`);
  }
  const { details } = audited('commit');
  expect(details).toMatchObject({ card_id: '42', post_sha: git('rev-parse', 'HEAD') });
  expectFields(details, 'checkout pre_sha signing gates');

  stage({ 'auth.ts': 'more' });
  refuses('legion commit --message "fix: no scope"', /scope/);
  refuses('legion commit --message "fix(auth): subject\nbody"', /blank line/);
  refuses('legion commit --message "fix(auth): done ✅"', /emoji/);
  expect.soft(audited('commit').outcome).toBe('rejected');
});

test('push sends one branch or tag, and a force-push needs a reason only to lose a commit', async () => {
  const { box, prints, refuses, misused, commit, git, folder, remote, audited } = await openProject();
  const pushed = `pushed feature/search to origin (${folder})`;
  const isOnOrigin = () =>
    expect(box.git(remote, 'rev-parse', 'feature/search')).toBe(git('rev-parse', 'HEAD'));
  refuses('legion push --repo myproject', /main/);
  git('switch', '-q', '-c', 'feature/search');
  commit({ 'a.ts': 'a\n' });
  prints('legion push --repo myproject', pushed);
  expect(git('rev-parse', '--abbrev-ref', '@{upstream}')).toBe('origin/feature/search');
  const head_sha = commit({ 'b.ts': 'b\n' }, 'feat(search): rank');
  prints('legion push --repo myproject --branch feature/search', pushed);
  expect
    .soft(audited('push'))
    .toMatchObject({ target_ref: 'feature/search', details: { checkout: folder, head_sha } });
  refuses('legion push --repo myproject --branch +feature/search:main', /\+feature/);

  const force = 'legion push --repo myproject --branch feature/search --force';
  git('commit', '-q', '--amend', '-m', 'feat(search): rank hits');
  prints(force, /^pushed feature\/search/);
  isOnOrigin();
  const orphan = git('rev-parse', '--short=8', 'HEAD');
  git('reset', '-q', '--hard', 'HEAD~');
  refuses(force, new RegExp(`${orphan}\\w* feat\\(search\\): rank hits`));
  prints(`${force} --force-reason "The ranking was wrong"`, /^pushed feature\/search/);
  isOnOrigin();
  expect.soft(audited('push').outcome).toBe('override');

  git('tag', 'v0.39.0');
  prints(
    'legion push --repo myproject --tag v0.39.0',
    shape(`pushed tag v0.39.0 -> <any> to origin (${folder})`),
  );
  expect(box.git(remote, 'tag')).toBe('v0.39.0');
  misused('legion push --repo myproject --tag v0.39.0 --force', /--tag/);
  misused('legion push --repo myproject --tag v0.39.0 --branch feature/search', /--tag/);
});

test("an agent's git push is rewritten, and denied by name where something would be lost", async () => {
  const { prints, git } = await openProject();
  git('switch', '-q', '-c', 'feature/search');
  prints('legion guards test "git push"', /^rewrite\nruns: legion push --repo myproject\n/);
  prints('legion guards test "gh issue create --title x"', /^deny\n.*legion issue create/s);
  const flags = ['--force', '--delete', '--tags', '--mirror', '--prune', '--all'];
  const wrappers = ['env', 'sudo', 'timeout 5', 'nice', 'xargs', 'command', 'exec', 'time', 'VAR=val'];
  const denies = (line, name) => prints(`legion guards test "${line}"`, new RegExp(`^deny\n.*${name}`));
  for (const flag of flags) denies(`git push ${flag} origin`, flag);
  for (const wrapper of wrappers) denies(`${wrapper} git push`, wrapper.split(/[ =]/)[0]);
  denies('git push origin feature/search:other', 'refspec');
});
