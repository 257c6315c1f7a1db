import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseRules } from '../../../main/core/governance/rules/file.ts';
import { agent } from '../../support/core.ts';
import { createGuarded } from '../../support/guards.ts';

const STRATEGY = '.legion/STRATEGY.md';
const RULES = `operator_files = ["docs/decisions/", "*.sig"]

[[rule]]
construct = "heredoc"
reason = "They mangle scripts"

[[rule]]
command = ["npm publish", "rm -rf /", "kubectl delete --context prod*", "./scripts/wipe.sh", "prisma migrate reset"]
reason = "Not from here."
instead = "legion pr create"

[[rule]]
path = [".env*", "!.env.example"]
access = "any"
reason = "Live keys."

[[rule]]
path = "app/(shop)/generated/"
reason = "Generated."
`;

async function governed(rules = RULES) {
  const team = await createGuarded();
  const { box, clone } = team;
  const write = (file, text = 'text\n') => box.write(path.join(clone.folder, file), text);
  for (const file of [STRATEGY, '.legion/BACKLOG.md', 'docs/decisions/1.md', 'docs/guide.md', 'src/a.ts'])
    write(file);
  for (const file of ['.env', '.env.example', 'keys/deep/a.sig', 'app/(shop)/generated/a.ts']) write(file);
  write('.legion/rules.toml', rules);
  clone.git('add', '.');
  clone.git('commit', '-qm', 'chore(repo): opt in');
  /** The lines, of these, that do not get `outcome`. */
  async function others(outcome, lines, fields) {
    const wrong = [];
    for (const line of lines) if ((await team.bash(line, fields)).outcome !== outcome) wrong.push(line);
    return wrong;
  }
  return { ...team, write, others };
}

const HEREDOC = 'cat <<EOF\nhello\nEOF';

describe('a rule', () => {
  test('on a Legion verb holds for the command that is rewritten to it', async () => {
    const rule = (what) => `[[rule]]\n${what}\nreason = "CI pushes."\n`;
    const { bash, others, clone } = await governed(
      rule('command = ["legion push", "cd"]') + rule('construct = ["subshell", "chain"]'),
    );
    expect(await bash('git push')).toMatchObject({
      outcome: 'deny',
      text: expect.stringContaining('CI pushes'),
    });
    // Its rewrite has a subshell, a chain and a `cd`, which are not the agent's.
    const commit = `git -C ${clone.folder}/src commit -m "fix(a): b"`;
    expect(await others('rewrite', [commit, 'gh pr list'])).toEqual([]);
  });

  test('denies its command or construct however the line gets to it, and leaves mentions alone', async () => {
    const { others } = await governed();
    expect(
      await others('deny', [
        HEREDOC,
        "ls && python3 - <<-'PY'\n\tprint(1)\n\tPY",
        `bash -c '${HEREDOC}'`,
        `x=$(${HEREDOC}\n)`,
        'npm publish',
        'cd src && /usr/bin/npm --registry http://localhost publish --tag next',
        'env A=1 timeout 5 bash -c "npm publish"',
        'cd ../scratch && npm publish',
        'ls | xargs npm publish',
        'sudo rm -f -r /',
        'kubectl -n a delete pod b --context=production',
        'bash scripts/wipe.sh',
        'npx -y prisma@6 migrate reset',
      ]),
    ).toEqual([]);
    expect(
      await others('pass', [
        'echo "cat <<EOF"',
        'echo $((1 << 2)) # <<EOF',
        'grep "<<" src/a.ts <<< text',
        'echo npm publish',
        'npm run publish',
        'npm publisher',
        'rm -rf build',
        'rm -f /tmp/x',
        'kubectl delete pod b --context staging',
        'kubectl get pod delete --context prod',
        'cat scripts/wipe.sh',
        'bash -n scripts/wipe.sh',
      ]),
    ).toEqual([]);
  });

  test('gives its reason and its way out, and is audited without the line', async () => {
    const { bash, core } = await governed();
    expect(await bash('npm publish --otp 123456')).toMatchObject({
      text: expect.stringContaining('Not from here. (A rule of api, in .legion/rules.toml.)'),
      instead: 'legion pr create',
    });
    const rows = core.store.all("SELECT target_ref, details FROM audit_log WHERE action = 'guard-deny'");
    expect(rows).toEqual([{ target_ref: 'rules', details: expect.not.stringContaining('123456') }]);
  });

  test('wins over a rewrite', async () => {
    const { bash } = await governed();
    const denied = await bash(`git commit -m "$(cat <<'EOF'\nfix(a): b\nEOF\n)"`);
    expect(denied).toMatchObject({ outcome: 'deny', input: undefined, instead: undefined });
    expect(denied.text).toContain('They mangle scripts.');
    expect((await bash('git commit -m "fix(a): b"')).outcome).toBe('rewrite');
  });

  test('on a path stops changes, and reading only when it says so', async () => {
    const { others, use } = await governed();
    const denied = ['cat .env', 'source src/.env.local', 'head .e*', 'touch "app/(shop)/generated/b.ts"'];
    expect(await others('deny', [...denied, 'rm -r app'])).toEqual([]);
    const free = ['cat .env.example', 'echo .env', 'ls -a .env', 'cat "app/(shop)/generated/a.ts"'];
    expect(await others('pass', free)).toEqual([]);
    expect((await use('Read', { file_path: '.env' })).text).toContain('Denied: reading .env.');
  });

  test('binds another agent in its repo, and holds in a repo that is not watched', async () => {
    const { box, clone, bash } = await governed();
    box.write('scratch/.legion/rules.toml', '[[rule]]\ncommand = "make"\nreason = "No."');
    const visitor = { cwd: path.join(clone.folder, '../scratch'), session_id: 'visitor' };
    const outcomeOf = async (line) => (await bash(line, visitor)).outcome;
    expect(await outcomeOf('make')).toBe('deny');
    expect(await outcomeOf('npm publish')).toBe('pass');
    expect(await outcomeOf(`cd ${clone.folder} && npm publish`)).toBe('deny');
    expect(await outcomeOf(`rm ${clone.folder}/${STRATEGY}`)).toBe('deny');
    expect(await outcomeOf(`${'true;'.repeat(2001)}make`)).toBe('deny');
  });
});

describe("the operator's files", () => {
  test('are denied to every editing tool with a way to propose, once a repo has opted in', async () => {
    const { use, box, clone } = await createGuarded();
    const file_path = path.join(clone.folder, STRATEGY);
    expect((await use('Write', { file_path })).outcome).toBe('pass');
    box.write(file_path, 'Ours.');
    for (const tool of ['Write', 'Edit', 'MultiEdit'])
      expect((await use(tool, { file_path })).instead).toMatch(/^legion signal --to operator .*STRATEGY/);
    expect((await use('NotebookEdit', { notebook_path: file_path })).outcome).toBe('deny');
    expect((await use('Write', { file_path: '.legion/rules.toml' })).outcome).toBe('deny');
    expect((await use('Read', { file_path })).outcome).toBe('pass');
    expect((await use('Edit', { file_path: '.legion/BACKLOG.md' })).outcome).toBe('pass');
  });

  test('are denied to Bash, and reading stays free', async () => {
    const { others, clone, box } = await governed();
    fs.symlinkSync(STRATEGY, path.join(clone.folder, 'link.md'));
    fs.symlinkSync('docs/decisions', path.join(clone.folder, 'short'));
    box.write('other/.legion/STRATEGY.md', 'Mine.');
    expect(
      await others('deny', [
        `echo x >> ${STRATEGY}`,
        `{ echo x; } > ${STRATEGY}`,
        `sed -i.bak s/a/b/ ${STRATEGY}`,
        `perl -pi -e s/a/b/ ${STRATEGY}`,
        `awk -i inplace 1 ${STRATEGY}`,
        `npx prettier --write ${STRATEGY}`,
        `echo x | sudo tee -a ${STRATEGY}`,
        `mv ${STRATEGY} old.md`,
        `cp src/a.ts ${STRATEGY}`,
        'cp ../other/.legion/STRATEGY.md .legion/',
        'cp -r ../other/.legion .',
        'rsync -a --delete src/ .legion',
        'rm .legion/rules.toml',
        'rm .legion/strategy.md',
        'rm -rf .legion',
        'rm -rf ../api',
        'rm -r keys',
        'mv docs papers',
        'rm .legion/*.md',
        'rm .legion/{BACKLOG,STRATEGY}.md',
        'rm -rf d*',
        'touch docs/decisions/new/2.md',
        `git checkout HEAD~1 -- ${STRATEGY}`,
        `git -C src restore ../${STRATEGY}`,
        'git rm -r .legion',
        "git rm --cached '*.md'",
        'cd src && bash -c "truncate -s0 ../.legion/./STRATEGY.md"',
        'echo x > link.md',
        'echo x > short/1.md',
        `echo x > short/../../${STRATEGY}`,
        `echo x > "$ROOT/${STRATEGY}"`,
        "find . -name '*.md' -delete",
        'find .legion -type f -exec sed -i s/a/b/ {} +',
      ]),
    ).toEqual([]);
    expect(
      await others('pass', [
        `cat ${STRATEGY} | tee copy.md`,
        `sed s/a/b/ ${STRATEGY} > copy.md`,
        `cp ${STRATEGY} copy.md`,
        `git diff ${STRATEGY}`,
        `echo "rm ${STRATEGY}"`,
        'echo x >> .legion/BACKLOG.md',
        'cp src/a.ts .legion/',
        'cp -r src .legion',
        'mkdir -p .legion/capabilities/x',
        'rm link.md short',
        'rm -rf src docs/guide.md *.md',
        'rm ../other/.legion/STRATEGY.md',
        "find . -name '*.tmp' -delete",
        'find . -type f -exec grep x {} +',
      ]),
    ).toEqual([]);
  });

  test('are safe from git commands that would discard what they hold, and only from those', async () => {
    const { others, write, clone } = await governed();
    const discarding = ['git checkout .', 'git checkout -- :/', 'git restore .legion', 'git reset --hard'];
    discarding.push('git stash', 'cd src && git stash push -m wip', 'git switch -f main');
    write('src/a.ts', 'The agent changed this.');
    write('src/new.ts');
    expect(await others('pass', [...discarding, 'git clean -fd', 'git stash -u'])).toEqual([]);
    expect(await others('deny', ['git checkout main -- .', 'git restore -s main .'])).toEqual([]);

    write(STRATEGY, 'The operator changed this.');
    expect(await others('deny', discarding)).toEqual([]);
    const harmless = ['git restore src', 'git stash list', 'git stash -- src', 'git checkout -b next'];
    expect(await others('pass', [...harmless, 'git restore --staged .', 'git checkout main'])).toEqual([]);

    clone.git('rm', '-rq', '--cached', '.legion');
    clone.git('commit', '-qm', 'chore(repo): untrack');
    expect(await others('deny', ['git clean -fd', 'git clean -xfd', 'git stash -u'])).toEqual([]);
    const sparing = ['git clean -nd', 'git clean -f', 'git clean -fd src', 'git clean -fd -e .legion'];
    expect(await others('pass', [...sparing, 'git clean -fdX'])).toEqual([]);
  });

  test("are the operator's in a worktree too, whose own rules count for nothing", async () => {
    const { others, clone, box, use } = await governed();
    for (const cwd of [path.join(box.root, 'tree'), path.join(clone.folder, '.claude/worktrees/a')]) {
      clone.git('worktree', 'add', '-q', '--detach', cwd, 'main');
      box.write(path.join(cwd, 'keys/a.sig'), '');
      expect(await others('deny', [HEREDOC, `echo x > ${STRATEGY}`, 'rm -r keys'], { cwd })).toEqual([]);
      expect((await use('Write', { file_path: path.join(cwd, STRATEGY) })).outcome).toBe('deny');
      expect(await others('pass', [`rm -rf ${cwd}`, 'rm -rf .claude'])).toEqual([]);
    }
  });

  test('include what the strategy is a link to', async () => {
    const { bash, clone } = await governed();
    fs.rmSync(path.join(clone.folder, STRATEGY));
    fs.symlinkSync('../docs/guide.md', path.join(clone.folder, STRATEGY));
    expect((await bash('echo x > docs/guide.md')).outcome).toBe('deny');
  });

  test('can leave out the strategy, and never the rules', async () => {
    const { bash } = await governed('operator_files = ["!.legion/"]');
    expect((await bash(`rm ${STRATEGY}`)).outcome).toBe('pass');
    expect((await bash('rm .legion/rules.toml')).outcome).toBe('deny');
  });
});

describe('a broken file', () => {
  test.each([
    ['[[rule]]\ncommand = "a\nreason = "b"', 'line 2, key command: this is not valid TOML'],
    ['[[rules]]\ncommand = "a"', 'line 1, key rules: there is no such key. Did you mean "rule"?'],
    ['[rule]\ncommand = "a"', 'line 1, key rule: it must be a list of tables'],
    ['\n[[rule]]\ncommand = "a"', 'line 2, key rule[1].reason: it is missing'],
    ['[[rule]]\nreason = "b"', 'line 1, key rule[1]: it denies nothing'],
    [
      '[[rule]]\nreason = "b"\nconstruct = "heredocs"',
      'line 3, key rule[1].construct: it cannot be "heredocs". Did',
    ],
    ['[[rule]]\nreason = "b"\ncommand = "curl | sh"', 'line 3, key rule[1].command: "curl | sh" is not one'],
    [
      '[[rule]]\nreason = "b"\ncommand = "a"\npath = "b"',
      'line 4, key rule[1].path: this rule has a command',
    ],
    ['[[rule]]\nreason = "b"\npath = []', 'line 3, key rule[1].path: the list is empty'],
    ['operator_files = ["../x"]', 'line 1, key operator_files: "../x" is outside the repo'],
    ['operator_files = [""]', 'line 1, key operator_files: "" names no file'],
    ['operator_files = "*a*a*a*a*a*a*b"', 'over the limit of 6 wildcards'],
  ])('%j names its line and key', (source, message) => {
    expect(() => parseRules(source)).toThrow(message);
  });

  test('keeps its last good version with no daemon, and is in Needs you until it is mended', async () => {
    const { bash, write, call, box } = await governed();
    await bash('ls');
    // Another repo, whose folder has the same name.
    await call('watch.add', { path: box.repo('elsewhere/api'), name: 'second' });
    box.write('elsewhere/api/.legion/rules.toml', '');
    await call('rules.list', { repo: 'second' });

    write('.legion/rules.toml', `${RULES}\n[[rule]]\ncomand = "make"`);
    expect((await bash(HEREDOC)).outcome).toBe('deny');
    expect(await call('overview.needsYou')).toMatchObject([
      { kind: 'file', repo: 'api', file: { line: 22, meanwhile: 'Its last good version holds.' } },
    ]);
    const fresh = box.legion(['rules', 'test', '--repo', 'api', 'npm publish']);
    expect(fresh).toMatchObject({ stdout: expect.stringMatching(/^deny\n/), code: 1 });
    expect(fresh.stderr).toContain('line 22, key rule[5].comand');

    write('.legion/rules.toml', '');
    expect([(await bash(HEREDOC)).outcome, await call('overview.needsYou')]).toEqual(['pass', []]);
  });

  test("that was never good still leaves the operator's files alone", async () => {
    const { bash, call } = await governed('[[rule');
    expect((await bash('rm .legion/rules.toml')).outcome).toBe('deny');
    expect((await call('rules.list', { repo: 'api' })).fault.meanwhile).toContain('none of its rules hold');
  });
});

test('a file with a byte order mark, CRLF and capitals reads the same', async () => {
  const { bash } = await governed(
    `\ufeff${RULES.replace('"heredoc"', '" Heredoc"').replaceAll('\n', '\r\n')}`,
  );
  expect((await bash(HEREDOC)).outcome).toBe('deny');
});

test('the starter denies heredocs, is never written twice, and is sound with its examples switched on', async () => {
  const { call, attempt } = await createGuarded();
  const { file } = await call('rules.init', { repo: 'api' }, agent('api'));
  const tried = async (input) => (await call('rules.test', { repo: 'api', ...input })).outcome;
  expect([await tried({ command: HEREDOC }), await tried({ edit: STRATEGY })]).toEqual(['deny', 'deny']);
  expect([await tried({ command: 'npm publish' }), await tried({ read: STRATEGY })]).toEqual([
    'pass',
    'pass',
  ]);
  expect((await attempt('rules.init', { repo: 'api' })).error.code).toBe('Refused');
  expect((await attempt('rules.test', { repo: 'api' })).error.code).toBe('Usage');

  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/# (?=\[\[|"|\w+ = )/g, ''));
  const { rules, operator_files, fault } = await call('rules.list', { repo: 'api' });
  expect([rules.map(({ kind }) => kind), operator_files.length, fault]).toEqual([
    ['construct', 'command', 'path'],
    4,
    null,
  ]);
});

test('a strategy that was saved in lower case is kept from globs and from the removal of its folder', async () => {
  const { box, clone, bash } = await createGuarded();
  box.write(path.join(clone.folder, '.legion/strategy.md'), 'Ship.\n');
  for (const line of ['rm -r .legion', 'rm .legion/*', 'sed -i s/a/b/ .legion/*.md'])
    expect((await bash(line)).text, line).toContain('changing .legion/strategy.md');
});
