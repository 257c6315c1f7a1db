import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parseWatchedRepos } from '../../../main/core/agents/watch-file.ts';
import { createCore } from '../../support/core.ts';

const ENTERPRISE = { GITHUB_API_URL: 'https://git.example.com/api/v3' };

async function add(team, remote) {
  const folder = team.box.repo('api');
  team.box.git(folder, 'remote', 'add', 'origin', remote);
  const { notices } = await team.attempt('watch.add', { path: folder });
  const text = fs.readFileSync(team.core.config.paths.watchToml, 'utf8');
  return { notices, text, github: parseWatchedRepos(text, 'watch.toml')[0].github };
}

test.each([
  ['git@github.com:acme/api.git', {}, 'acme/api'],
  ['https://user:hunter2@github.com/Acme/api.js/', {}, 'Acme/api.js'],
  ['ssh://git@ssh.github.com:443/acme/api', {}, 'acme/api'],
  ['git@git.example.com:acme/api.git', ENTERPRISE, 'acme/api'],
  ['git@github.com:acme/api.git', ENTERPRISE, null],
  ['git@git.example.com:acme/api.git', {}, null],
  ['../acme/api', {}, null],
])('watch add reads the remote %s, with %j, as %s', async (remote, env, slug) => {
  const { github, text, notices } = await add(createCore({ env }), remote);
  expect(github).toBe(slug);
  expect(notices.join().includes('uses the issues of')).toBe(slug !== null);
  expect(text + notices).not.toContain('hunter2');
});

test('a repo that has local issues keeps them', async () => {
  const team = createCore();
  await team.call('issues.create', { repo: 'api', title: 'Local' });
  expect(await add(team, 'git@github.com:acme/api.git')).toMatchObject({
    github: null,
    notices: [expect.stringContaining('keeps its local issues')],
  });
});

test('worksource = "local" overrides github, and a bad value of either is named', () => {
  const read = (keys) =>
    parseWatchedRepos(`[[repos]]\nname = "api"\nworkdir = "/api"\n${keys}`, 'watch.toml');
  expect(read('github = "acme/api"\nworksource = "local"')).toMatchObject([{ github: null }]);
  expect(() => read('worksource = "jira"')).toThrow('neither "github" nor "local"');
  expect(() => read('worksource = "github"')).toThrow('needs github = "owner/repo"');
  expect(() => read('github = "acme/.."')).toThrow('needs github = "owner/repo"');
  expect(() => read('github = "https://github.com/acme/api"')).toThrow('"acme/api", not a URL');
});
