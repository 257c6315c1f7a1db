import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { registerRepo } from '../../../agents/checkouts.ts';
import { addressOf, isSameName } from '../../../agents/names.ts';
import { withEntry } from '../../../agents/watch-edit.ts';
import { parseWatchedRepos, readReposToEdit, type WatchedRepo } from '../../../agents/watch-file.ts';
import { messageOf } from '../../../platform/errors.ts';
import { readTextIfExists, writeAtomically } from '../../../platform/files.ts';
import { isObject } from '../../../platform/jsonl.ts';
import { parseToml } from '../../../platform/toml.ts';
import { ledgerEntry } from '../ledger.ts';
import type { Move } from '../move.ts';
import { OldRow } from '../row.ts';
import { KNOWN, type Step, skipped } from '../step.ts';

const FILE = 'watch.toml';

/** The repos of a watch.toml in another folder. They come first, because they say whose mail is whose. */
export const repos: Step = {
  table: FILE,
  key: 'name',
  time: '',
  writes: [FILE, 'repos'],
  rows: (move) =>
    entriesBeside(move).map((entry) => new OldRow({ name: entry.name, toml: stringify({ repos: [entry] }) })),
  begin(move) {
    const { context } = move;
    const file = context.config.paths.watchToml;
    const hasOwn = move.watched.length > 0;
    return (row) => {
      const { seen, note } = ledgerEntry<true>(context, FILE, addressOf(row.text('name')));
      if (seen || move.watched.some(({ name }) => isSameName(name, row.text('name')))) return KNOWN;
      if (hasOwn) return skipped('there are repos here already; `legion watch add` adds others');
      // A broken file here is not one without repos, and this says so.
      readReposToEdit(context.config);
      const [repo] = parseWatchedRepos(row.text('toml'), FILE) as [WatchedRepo];
      move.watched = [...move.watched, repo];
      const { name, workdir, agent, broadcast_tags, github } = repo;
      const entry = {
        ...{ name, workdir, ...(agent && { agent }), ...(github && { github }) },
        ...(broadcast_tags.length > 0 && { broadcast_tags }),
      };
      return {
        is: 'added',
        write(tx) {
          writeAtomically(file, withEntry(readTextIfExists(file) ?? '', entry));
          registerRepo(context, name);
          note(tx, true);
        },
      };
    };
  },
};

function entriesBeside({ source, context, notes }: Move) {
  const [theirs, ours] = [path.join(path.dirname(source.file), FILE), context.config.paths.watchToml];
  if (!fs.existsSync(theirs) || (fs.existsSync(ours) && fs.realpathSync(ours) === fs.realpathSync(theirs)))
    return [];
  try {
    const { repos: entries } = parseToml(readTextIfExists(theirs) ?? '', theirs);
    return Array.isArray(entries) ? (entries as unknown[]).filter(isObject) : [];
  } catch (error) {
    notes.add(`No repos were taken from its ${FILE}. ${messageOf(error)}`);
    return [];
  }
}
