import fs from 'node:fs';
import path from 'node:path';
import { repoAt, storedName } from '../../../agents/checkouts.ts';
import { addressOf } from '../../../agents/names.ts';
import { readWatchedRepos } from '../../../agents/watch-file.ts';
import type { Core } from '../../../operation/context.ts';

export interface KnownFolder {
  folder: string;
  repo: string;
}

/** Claude Code cuts a longer slug here, and adds a hash. */
const MAX_SLUG = 200;

/** A project's folder under `projects`. It cannot be read backwards: `a-b`, `a/b` and `a.b` are one. */
export const slugOf = (folder: string) => folder.normalize('NFC').replace(/[^A-Za-z0-9]/g, '-');

/** The repos that a slug may stand for. The list is best first, so that of one folder the first name counts. */
export function reposOfSlug(slug: string, known: readonly KnownFolder[]): string[] {
  const matching = (fold: (text: string) => string) =>
    known.filter(({ folder }) => {
      const [own, given] = [fold(slugOf(folder)), fold(slug)];
      return own === given || (own.length > MAX_SLUG && given.startsWith(`${own.slice(0, MAX_SLUG)}-`));
    });
  const exact = matching((text) => text);
  const found = exact.length > 0 ? exact : matching((text) => text.toLowerCase());
  const firsts = [...Map.groupBy(found, ({ folder }) => folder).values()].flatMap(
    ([first]) => first?.repo ?? [],
  );
  return [...new Map(firsts.map((repo) => [addressOf(repo), repo])).values()];
}

export function knownFolders(core: Core): KnownFolder[] {
  const { store, config } = core;
  const here = config.cwd && repoAt(core, config.cwd);
  const watched = readWatchedRepos(config).flatMap(({ name, workdir }) =>
    [workdir, fs.existsSync(workdir) ? fs.realpathSync(workdir) : workdir].map((folder) => ({
      folder: path.resolve(folder),
      repo: storedName(core, name) ?? name,
    })),
  );
  const checkouts = store.all<KnownFolder>('SELECT dir AS folder, repo FROM checkouts');
  return [
    ...watched,
    ...checkouts.map(({ folder, repo }) => ({ folder: folder.replace(/[\\/]\.git$/, ''), repo })),
    // These cover worktrees and subfolders, which have had memory folders of their own.
    ...store.all<KnownFolder>(
      'SELECT cwd AS folder, repo FROM sessions GROUP BY 1, 2 ORDER BY max(last_seen_at) DESC',
    ),
    ...(here && config.cwd ? [{ folder: config.cwd, repo: here }] : []),
  ];
}
