import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { readFreshness } from '../../../main/core/code/freshness.ts';
import { hasRole, ROLES } from '../../../main/core/code/inventory/kinds.ts';
import { listFiles } from '../../../main/core/code/inventory/listing.ts';
import { describeInventory } from '../../../main/core/code/inventory/report.ts';
import { dropFile } from '../../../main/core/code/inventory/rows.ts';
import { beginRun, Superseded } from '../../../main/core/code/inventory/writer.ts';
import { createCore, OPERATOR } from '../../support/core.ts';
import { inventoried } from '../../support/inventory.ts';

const pathsIn = ({ store }) => store.column('SELECT path FROM inventory_files ORDER BY path');

describe('the listing', () => {
  test('has dotfiles and untracked files, and nothing that an ignore file names', async () => {
    const { core, box, folder, git } = await inventoried({
      '.gitignore': 'dist/\r\n*.log\r\n',
      '.ignore': 'vendor\n',
      'vendor/x.ts': '',
      'src/Ana María.ts': '',
    });
    for (const file of ['dist/a.js', 'run.log', 'new.md']) box.write(path.join(folder, file), '');
    git('worktree', 'add', '-q', '.claude/worktrees/fix');
    const { files } = await listFiles(core.config, folder);
    expect(files).toEqual(['.gitignore', '.ignore', 'new.md', 'src/Ana María.ts']);
  });

  test("outside git honours the folder's own .gitignore, and none above it", async () => {
    const { core, box } = createCore();
    box.write('.gitignore', '*\n');
    box.write('notes/.gitignore', 'draft.md\n');
    for (const file of ['draft.md', 'final.md']) box.write(`notes/${file}`, '');
    expect((await listFiles(core.config, path.join(box.home, 'notes'))).files).toEqual([
      '.gitignore',
      'final.md',
    ]);
  });
});

describe('a run', () => {
  test('reads only what changed, prunes what is gone, and adds one row to the change log', async () => {
    const { core, commit, refresh, report, git } = await inventoried({
      'a.ts': "import './b';",
      'b.ts': "import './a';",
      'c.css': '.c {}',
    });
    expect(report).toMatchObject({ files: 3, changed: 3, import_edges: 2, css_symbols: 1 });
    expect(await refresh()).toMatchObject({ files: 3, changed: 0, removed: 0 });

    commit({ 'b.ts': 'export {};', 'c.css': null, 'd.md': '' });
    const changes = core.store.number('SELECT count(*) FROM changes');
    expect(await refresh()).toMatchObject({ changed: 2, removed: 1, import_edges: 1 });
    expect(pathsIn(core)).toEqual(['a.ts', 'b.ts', 'd.md']);
    expect(core.store.number('SELECT count(*) FROM css_symbols')).toBe(0);
    expect(core.store.number('SELECT count(*) FROM changes')).toBe(changes + 1);
    expect(git('status', '--porcelain', '--ignored')).toBe('');
  });

  test('counts and passes over what it cannot read, a file that crashes the parser included', async () => {
    const { core, folder, refresh } = await inventoried({
      'a-binary.js': Buffer.from([1, 0, 2]),
      'b-broken.ts': "import './good'; let = = ;",
      'c-deep.css': '.a{'.repeat(100_000),
      'd-deep.ts': `${'['.repeat(100_000)}${']'.repeat(100_000)}`,
      'e-huge.js': ' '.repeat(2 * 2 ** 20 + 1),
      'good.ts': "import './b-broken';",
      'line\nbreak.ts': '',
    });
    fs.writeFileSync(Buffer.concat([Buffer.from(`${folder}/`), Buffer.from([0xff])]), '');
    fs.symlinkSync('.', path.join(folder, 'loop'));
    expect(describeInventory(await refresh())).toEqual([
      '6 files (2 new or changed, 0 removed), 2 imports, 0 CSS symbols',
      '5 files not fully parsed: a-binary.js is binary or UTF-16; b-broken.ts has a syntax error; c-deep.css stopped the parser; d-deep.ts stopped the parser; e-huge.js is over 2 MiB',
      'skipped: 1 symbolic link, 2 odd file names',
    ]);
    expect(pathsIn(core)).toHaveLength(6);
  });

  test('that is older cannot prune what a newer one added', async () => {
    const { core, commit, refresh } = await inventoried({ 'a.md': '' });
    const older = beginRun(core, 'api');
    commit({ 'b.md': '' });
    await refresh();
    await expect(older(['b.md'], (tx, file) => dropFile(tx, 'api', file))).rejects.toThrow(Superseded);
    expect(pathsIn(core)).toEqual(['a.md', 'b.md']);

    const overlapping = await Promise.all([refresh(), refresh()]);
    expect(overlapping).toEqual([null, expect.objectContaining({ files: 2 })]);
  });
});

describe('freshness', () => {
  const read = (core, cwd = null, repo = 'api') =>
    readFreshness({ ...core, actor: OPERATOR, notice() {} }, [repo], {
      cwd,
      edited: new Map([[repo, false]]),
    })[0];

  test('names both commits once HEAD has moved, whether refs are loose, packed or detached', async () => {
    const { core, commit, git, refresh } = await inventoried({ 'a.md': '' });
    const first = git('rev-parse', 'HEAD');
    expect(read(core)).toMatchObject({ state: 'fresh', line: 'api: up to date (indexed just now)' });

    const second = commit({ 'b.md': '' });
    for (const step of [['status'], ['pack-refs', '--all'], ['checkout', '-q', '--detach']]) {
      git(...step);
      expect(read(core).snapshot).toMatchObject({
        head_at_index: first,
        current_head: second,
        head_drift: true,
      });
    }
    expect(read(core).line).toMatch(`Indexed at ${first.slice(0, 8)}`);
    expect(read(core).line).toMatch(`HEAD is now ${second.slice(0, 8)}. Run \`legion index api\`.`);
    await refresh();
    expect(read(core).state).toBe('fresh');
  });

  test('tells an agent in a worktree on another commit, and does not send it to index again', async () => {
    const { core, box, git } = await inventoried({ 'src/a.md': '' });
    const worktree = path.join(box.home, 'fix');
    git('worktree', 'add', '-q', worktree);
    expect(read(core, worktree).line).toMatch(/up to date.*edits in your worktree are not in it/);

    box.git(worktree, 'commit', '-q', '--allow-empty', '-m', 'Move on');
    const { state, snapshot, line } = read(core, path.join(worktree, 'src'));
    expect(state).toBe('elsewhere');
    expect(snapshot).toMatchObject({
      current_head: box.git(worktree, 'rev-parse', 'HEAD'),
      head_drift: true,
    });
    expect(line).not.toMatch('legion index');
    expect(read(core).state).toBe('fresh');
  });

  test('says when there is no index, and when there is no folder to index', async () => {
    const { core, box, call, folder } = await inventoried({ 'a.md': '' });
    await call('watch.add', { path: box.repo('web') });
    expect(read(core, null, 'web').line).toBe('web: not indexed yet. Run `legion index web`.');
    fs.rmSync(folder, { recursive: true });
    expect(read(core).state).toBe('gone');
    expect(read(core).line).not.toMatch('legion index');
  });
});

test.each([
  ['Cargo.toml', ['config']],
  ['deploy/Dockerfile', ['config']],
  ['.gitignore', ['config']],
  ['.env.local', ['config']],
  ['tests/fixture.json', ['config', 'test']],
  ['pkg/db_test.go', ['test']],
  ['test_db.py', ['test']],
  ['src/a.spec.tsx', ['test']],
  ['docs/logo.svg', ['doc']],
  ['LICENSE', ['doc']],
  ['src/index.tsx', ['entry']],
  ['src/latest/contest.ts', []],
])('the roles of %s are %j', (file, roles) => {
  expect(ROLES.filter((role) => hasRole(file, role))).toEqual(roles);
});
