import fs from 'node:fs';
import path from 'node:path';
import { parse, patch } from '@decimalturn/toml-patch';
import { stringify } from 'smol-toml';
import type { Context } from '../operation/context.ts';
import { codeOf, LegionError, messageOf } from '../platform/errors.ts';
import { ifExists, readTextIfExists, writeAtomically } from '../platform/files.ts';
import type { JsonObject } from '../platform/jsonl.ts';
import { shellWord } from '../platform/text.ts';
import { bindName, boundName, freeName, locate, registerRepo } from './checkouts.ts';
import { findCheckoutsUnder, isCheckoutTop } from './discover.ts';
import { checkedName, isSameName } from './names.ts';
import type { WatchAddInput, WatchRemoveInput } from './schemas.ts';
import { parseWatchedRepos, readWatchedRepos, type WatchedRepo } from './watch-file.ts';

export interface WatchAdded {
  name: string;
  workdir: string;
  /** False when watch.toml already had it. */
  added: boolean;
}

/** Adds a folder or, when it is no checkout itself and no name is given, every checkout under it. */
export function addToWatch(context: Context, input: WatchAddInput): WatchAdded[] {
  const folder = existingFolder(context, input.path);
  const under = input.name === undefined ? findCheckoutsUnder(folder) : [];
  // Clones first: a worktree's `.git` is a file, and its clone's entry covers it.
  const isWorktree = (top: string) => Number(fs.statSync(path.join(top, '.git')).isFile());
  const folders = under.length > 0 ? under.sort((a, b) => isWorktree(a) - isWorktree(b)) : [folder];
  return folders.flatMap((one) => {
    try {
      return addFolder(context, one, input);
    } catch (error) {
      // One name that is taken must not keep the other repos out, or hide those already added.
      if (folders.length === 1 || codeOf(error) !== 'Refused') throw error;
      context.notice(`Skipped ${one}. ${messageOf(error)}`);
      return [];
    }
  });
}

function existingFolder({ config }: Context, given: string): string {
  const expanded = given.replace(/^~(?=$|[\\/])/, () => config.env.HOME ?? config.env.USERPROFILE ?? '~');
  if (!path.isAbsolute(expanded) && config.cwd === null) {
    throw new LegionError('InvalidInput', `"${given}" is a relative path. Give the folder's full path.`);
  }
  const folder = ifExists(() => fs.realpathSync(path.resolve(config.cwd ?? '', expanded)));
  if (!folder || !fs.statSync(folder).isDirectory()) {
    throw new LegionError('InvalidInput', `${given} is not a folder. Check the path.`);
  }
  return folder;
}

function addFolder(context: Context, workdir: string, input: WatchAddInput): WatchAdded {
  const agent = input.agent && checkedName(input.agent);
  // The store's write lock also keeps two processes from editing watch.toml at once.
  return context.store.write(() => {
    const repos = readWatchedRepos(context.config);
    const { clone, watched } = locate(context, workdir, repos);
    const isWholeClone = clone !== null && isCheckoutTop(workdir);
    if (watched && (isWholeClone || fs.realpathSync(watched.workdir) === workdir)) {
      if (input.name || agent)
        context.notice(`To change it, first run \`legion watch remove ${shellWord(watched.name)}\`.`);
      return { name: watched.name, workdir: watched.workdir, added: false };
    }

    const place = isWholeClone ? clone : { key: workdir, home: workdir };
    const earlier = boundName(context, place.key);
    const name = checkedName(input.name ?? earlier ?? freeName(context, place, repos));
    const clash = findByName(repos, name);
    if (clash) {
      const next = `Choose another with --name, or run \`legion watch remove ${shellWord(clash.name)}\``;
      throw new LegionError('Refused', `The name "${name}" already belongs to ${clash.workdir}. ${next}.`);
    }
    if (earlier && !isSameName(earlier, name)) {
      context.notice(`This folder was known as "${earlier}". What it stored stays under that name.`);
    }
    if (isWholeClone) bindName(context, place, name);
    else registerRepo(context, name);
    editRepos(context, name, (entries) => [...entries, { name, workdir, ...(agent && { agent }) }]);
    return { name, workdir, added: true };
  });
}

export function removeFromWatch(
  context: Context,
  { name }: WatchRemoveInput,
): { name: string; removed: boolean } {
  return context.store.write(() => {
    const repo = findByName(readWatchedRepos(context.config), name);
    if (repo) editRepos(context, repo.name, (entries) => entries.filter((entry) => entry.name !== repo.name));
    return { name: repo?.name ?? name, removed: repo !== undefined };
  });
}

function findByName(repos: readonly WatchedRepo[], name: string): WatchedRepo | undefined {
  return repos.find((repo) => isSameName(repo.name, name));
}

/** Rewrites the repo list and nothing else: comments, other tables and unknown keys stay. */
function editRepos(
  { store, config }: Context,
  key: string,
  edit: (entries: JsonObject[]) => JsonObject[],
): void {
  const file = config.paths.watchToml;
  const source = readTextIfExists(file) ?? '';
  const document: { repos?: JsonObject[] } = parse(source);
  const repos = edit(document.repos ?? []);
  let edited: string;
  if (document.repos) {
    if (repos.length > 0) document.repos = repos;
    else delete document.repos;
    edited = patch(source, document);
  } else {
    // toml-patch cannot start an array of tables.
    const newline = source.includes('\r\n') ? '\r\n' : '\n';
    const block = stringify({ repos }).replaceAll('\n', newline);
    edited = [source.trimEnd(), block].filter(Boolean).join(newline + newline);
  }
  // A result that does not read back must never replace the file.
  parseWatchedRepos(edited, file);
  store.write((tx) => {
    tx.changed('watch.toml', key);
    writeAtomically(file, edited);
  });
}
