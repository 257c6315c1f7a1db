import fs from 'node:fs';
import path from 'node:path';
import type { Core } from '../operation/context.ts';
import { ifExists, isWithin } from '../platform/files.ts';
import { findCheckout } from '../platform/git.ts';
import { addressOf, namesFor } from './names.ts';
import { readWatchedRepos, type WatchedRepo } from './watch-file.ts';

/** What a repo's name is bound to: a clone, whichever worktree it is seen from, or a plain folder. */
export interface Place {
  /** The git common directory, or the folder itself. */
  key: string;
  /** The folder that the repo is named after. */
  home: string;
}

interface Location {
  folder: string;
  /** The clone that holds the folder. */
  clone: Place | null;
  watched: WatchedRepo | undefined;
}

export function locate({ config }: Core, given: string, repos = readWatchedRepos(config)): Location {
  const folder = fs.realpathSync(given);
  const checkout = findCheckout(config.env, folder);
  // A worktree answers to the entries of its main checkout, and a nested clone to none above it.
  const views: [top: string, folder: string][] = checkout
    ? [
        [checkout.top, folder],
        [checkout.mainTop, path.join(checkout.mainTop, path.relative(checkout.top, folder))],
      ]
    : [[path.parse(folder).root, folder]];
  const [watched] = repos
    .filter((repo) => {
      const workdir = ifExists(() => fs.realpathSync(repo.workdir));
      return workdir && views.some(([top, inner]) => isWithin(top, workdir) && isWithin(workdir, inner));
    })
    .sort((a, b) => b.workdir.length - a.workdir.length);
  return { folder, watched, clone: checkout && { key: checkout.commonDir, home: checkout.mainTop } };
}

/** The repo that `folder` is in, or null outside git, watch.toml and every folder that had a session. */
export function repoAt(core: Core, folder: string): string | null {
  const location = locate(core, folder);
  return repoOf(core, location) ?? boundName(core, location.folder) ?? null;
}

/** As `repoAt`, but a plain folder becomes a repo: an agent that works there still needs a name. */
export function repoForSession(core: Core, folder: string): string {
  const location = locate(core, folder);
  return repoOf(core, location) ?? claimName(core, { key: location.folder, home: location.folder });
}

function repoOf(core: Core, { watched, clone }: Location): string | null {
  return watched?.name ?? (clone && claimName(core, clone));
}

export function boundName({ store }: Core, key: string): string | undefined {
  return store.column<string>('SELECT repo FROM checkouts WHERE dir = @key', { key })[0];
}

function claimName(core: Core, place: Place): string {
  return (
    boundName(core, place.key) ??
    core.store.write(() => {
      const name = boundName(core, place.key) ?? freeName(core, place, readWatchedRepos(core.config));
      return bindName(core, place, name);
    })
  );
}

/** A name is free again once its checkout is gone, so a moved or re-cloned repo keeps its memory. */
export function freeName({ store }: Core, place: Place, watched: readonly WatchedRepo[]): string {
  const holders = [
    ...store.all<{ name: string; dir: string }>('SELECT repo AS name, dir FROM checkouts'),
    ...watched.map(({ name, workdir }) => ({ name, dir: workdir })),
  ];
  const isTaken = (name: string) =>
    holders.some((holder) => addressOf(holder.name) === addressOf(name) && fs.existsSync(holder.dir));
  const names = namesFor(place.home);
  for (;;) {
    const { value: name } = names.next();
    if (!isTaken(name)) return name;
  }
}

export function bindName(core: Core, { key }: Place, name: string): string {
  return core.store.write((tx) => {
    tx.run('INSERT OR REPLACE INTO checkouts (dir, repo) VALUES (@key, @name)', { key, name });
    registerRepo(core, name);
    return name;
  });
}

export function registerRepo({ store }: Core, name: string): void {
  store.write((tx) => {
    if (tx.run('INSERT OR IGNORE INTO repos (name) VALUES (@name)', { name }).changes)
      tx.changed('repos', name);
  });
}
