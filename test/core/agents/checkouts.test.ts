import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { placeSession, repoAt } from '../../../main/core/agents/checkouts.ts';
import { createTeam } from '../../support/team.ts';

test('a clone, its subfolder, its worktree and a symlink to it are one repo', () => {
  const { box, core } = createTeam();
  const api = box.repo('code/api');
  const [worktree, link] = ['fix-login', 'link'].map((name) => path.join(box.home, name));
  box.git(api, 'worktree', 'add', '-q', worktree);
  fs.symlinkSync(api, link);
  const subfolder = path.dirname(box.write('code/api/src/deep/file', ''));
  expect([worktree, api, subfolder, link].map((folder) => repoAt(core, folder))).toEqual(
    Array(4).fill('api'),
  );
});

test('two checkouts called api are two repos, and each keeps its name', () => {
  const { box, core } = createTeam();
  const [first, second] = [box.repo('work/api'), box.repo('clients/API')];
  expect([first, second, first, second].map((folder) => repoAt(core, folder))).toEqual([
    'api',
    'clients-API',
    'api',
    'clients-API',
  ]);
});

test('a repo that was moved keeps its name', () => {
  const { box, core } = createTeam();
  repoAt(core, box.repo('old/api'));
  fs.renameSync(path.join(box.home, 'old'), path.join(box.home, 'new'));
  expect(repoAt(core, path.join(box.home, 'new/api'))).toBe('api');
});

test('a plain folder is no repo until a session has run there', () => {
  const { box, core } = createTeam();
  const notes = path.dirname(box.write('notes/a', ''));
  expect([repoAt(core, notes), placeSession(core, notes).repo, repoAt(core, notes)]).toEqual([
    null,
    'notes',
    'notes',
  ]);
});

test('a watched package of a monorepo is its own repo in every worktree, and a nested clone is not part of it', async () => {
  const { box, core, call } = createTeam();
  const mono = box.repo('mono');
  const ui = path.dirname(box.write('mono/ui/a', ''));
  await call('watch.add', { path: ui, name: 'design' });
  box.git(mono, 'worktree', 'add', '-q', '../side');
  const folders = [mono, ui, path.dirname(box.write('side/ui/a', '')), box.repo('mono/ui/vendored')];
  expect(folders.map((folder) => repoAt(core, folder))).toEqual(['mono', 'design', 'design', 'vendored']);
});

test("inside a git hook, the folder decides and not git's variables", () => {
  const { box } = createTeam();
  const { core } = createTeam({ box, env: { GIT_DIR: path.join(box.repo('other'), '.git') } });
  expect(repoAt(core, box.repo('api'))).toBe('api');
});

test('an entry whose folder cannot be reached does not stop work in other repos', () => {
  const { box, core, watch } = createTeam();
  box.write('file', '');
  watch({ 'file/gone': '' });
  expect(repoAt(core, box.repo('api'))).toBe('api');
});
