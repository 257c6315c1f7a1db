import fs from 'node:fs';
import path from 'node:path';
import type { Core } from '../operation/context.ts';
import { isWithin } from '../platform/files.ts';
import { type Checkout, findCheckout } from '../platform/git.ts';
import { readAliases } from './aliases.ts';
import { addressOf, isSameName, namesFor } from './names.ts';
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
  branch: Checkout['branch'];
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
  // Most sessions start at the top of their repo, and then no other entry has to be looked up on disk.
  const exact = repos.filter(({ workdir }) => workdir === folder);
  const [watched] = (exact.length > 0 ? exact : repos)
    .filter((repo) => {
      // An entry whose folder is gone or closed to us must not stop work in the others.
      const workdir = fs.existsSync(repo.workdir) && fs.realpathSync(repo.workdir);
      return workdir && views.some(([top, inner]) => isWithin(top, workdir) && isWithin(workdir, inner));
    })
    .sort((a, b) => b.workdir.length - a.workdir.length);
  const clone = checkout && { key: checkout.commonDir, home: checkout.mainTop };
  return { folder, watched, clone, branch: checkout?.branch ?? null };
}

/** The repo that `folder` is in, or null outside git, watch.toml and every folder that had a session. */
export function repoAt(core: Core, folder: string): string | null {
  const location = locate(core, folder);
  return repoOf(core, location) ?? boundName(core, location.folder) ?? null;
}

/** As `repoAt`, but a plain folder becomes a repo: an agent that works there still needs a name. */
export function placeSession(core: Core, folder: string): { repo: string; branch: Checkout['branch'] } {
  const location = locate(core, folder);
  const repo = repoOf(core, location) ?? claimName(core, { key: location.folder, home: location.folder });
  return { repo, branch: location.branch };
}

function repoOf(core: Core, { watched, clone }: Location): string | null {
  return watched ? (storedName(core, watched.name) ?? watched.name) : clone && claimName(core, clone);
}

/** The folders that a repo is known by, that of watch.toml first. It does not look whether they exist. */
export function knownFolders({ store, config }: Core, repo: string): string[] {
  const watched = readWatchedRepos(config).filter(({ name }) => isSameName(name, repo));
  const bound = store.column<string>('SELECT dir FROM checkouts WHERE repo = @repo', { repo });
  return [
    ...new Set([
      ...watched.map(({ workdir }) => workdir),
      ...bound.map((dir) => (path.basename(dir) === '.git' ? path.dirname(dir) : dir)),
    ]),
  ];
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
export function freeName(
  { store }: Core,
  place: Place,
  watched: readonly Pick<WatchedRepo, 'name' | 'workdir'>[],
): string {
  const holders = [
    ...store.all<{ name: string; dir: string }>('SELECT repo AS name, dir FROM checkouts'),
    ...watched.map(({ name, workdir }) => ({ name, dir: workdir })),
  ];
  const aliases = readAliases(store);
  const isTaken = (given: string) => {
    const name = aliases.get(addressOf(given)) ?? given;
    return holders.some((holder) => isSameName(holder.name, name) && fs.existsSync(holder.dir));
  };
  const names = namesFor(place.home);
  for (;;) {
    const { value: name } = names.next();
    if (!isTaken(name)) return name;
  }
}

export function bindName(core: Core, { key }: Place, given: string): string {
  return core.store.write((tx) => {
    const name = storedName(core, given) ?? given;
    tx.run('INSERT OR REPLACE INTO checkouts (dir, repo) VALUES (@key, @name)', { key, name });
    registerRepo(core, name);
    return name;
  });
}

/** The spelling under which the store already knows a name, or what a rename in a cluster has made of it. */
export function storedName({ store }: Core, name: string): string | undefined {
  return (
    store.column<string>('SELECT name FROM repos WHERE name = @name', { name })[0] ??
    store.column<string>('SELECT name FROM repos').find((known) => isSameName(known, name)) ??
    readAliases(store).get(addressOf(name))
  );
}

/** Gives whether it was new. */
export function registerRepo(core: Core, given: string): boolean {
  return core.store.write((tx) => {
    const name = storedName(core, given) ?? given;
    const isNew = tx.run('INSERT OR IGNORE INTO repos (name) VALUES (@name)', { name }).changes > 0;
    if (isNew) tx.changed('repos', name);
    return isNew;
  });
}
