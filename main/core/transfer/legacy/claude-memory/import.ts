import fs from 'node:fs';
import path from 'node:path';
import { addressOf, isSameName } from '../../../agents/names.ts';
import { canonicalRepo, guardOperator } from '../../../agents/repos.ts';
import { draftOf } from '../../../memory/draft.ts';
import { isInIdentity, ownsIdentity } from '../../../memory/identity/ownership.ts';
import { insertReflection } from '../../../memory/insert.ts';
import { findReflection } from '../../../memory/reflection.ts';
import type { Context } from '../../../operation/context.ts';
import { toFailure } from '../../../platform/errors.ts';
import { readTextIfExists } from '../../../platform/files.ts';
import { digestOf, ledgerEntry } from '../ledger.ts';
import type { ClaudeMemoryInput } from '../schemas.ts';
import { allMemoryFolders, type MemoryFolder, namedMemoryFolders, projectsOf } from './folders.ts';
import { noteOf } from './note.ts';
import { knownFolders, reposOfSlug, slugOf } from './place.ts';

export type FileResult = { name: string } & (
  | { is: 'added' | 'edited' | 'known'; id: string | null }
  | { is: 'empty' }
  | { is: 'skipped'; reason: string }
);

export interface MemoryReport {
  /** Where it looked. */
  from: string;
  dry_run: boolean;
  projects: { folder: string; repo: string; files: FileResult[] }[];
  /** `candidates` are the repos whose paths all give its slug. */
  unplaced: { folder: string; files: number; candidates: string[] }[];
}

/** The latest reflection that a file became. */
interface Seen {
  id: string;
  digest: string;
}

const SOURCE = 'claude-memory';

const entryOf = (context: Context, { slug }: MemoryFolder, name: string) =>
  ledgerEntry<Seen>(context, SOURCE, `${slug}/${name}`.normalize('NFC').toLowerCase());

export function importClaudeMemory(context: Context, input: ClaudeMemoryInput): MemoryReport {
  const { config } = context;
  const named = input.repo === undefined ? null : canonicalRepo(context, input.repo);
  if (named) guardOperator(context, named);
  const dry_run = input['dry-run'] ?? false;
  const folders =
    input.path === undefined ? allMemoryFolders(config) : namedMemoryFolders(config, input.path);
  const known = knownFolders(context);
  const all = folders.map((memory) => {
    const earlier = (named && input.path !== undefined && named) || earlierRepo(context, memory);
    return { memory, repos: earlier ? [earlier] : reposOfSlug(memory.slug, known) };
  });
  const chosen = named ? withinRepo(all, named) : all;
  return {
    from: input.path ?? projectsOf(config),
    dry_run,
    projects: chosen.flatMap(({ memory, repos: [repo, other] }) => {
      if (!repo || other) return [];
      const files = memory.files.map((name) => takeOrSkip(context, memory, name, repo, dry_run));
      return [{ folder: memory.folder, repo, files }];
    }),
    unplaced: chosen
      .filter(({ repos }) => repos.length !== 1)
      .map(({ memory, repos }) => ({ folder: memory.folder, files: memory.files.length, candidates: repos })),
  };
}

/** A folder that was placed once stays placed, and follows its repo through a rename. */
function earlierRepo(context: Context, memory: MemoryFolder): string | undefined {
  return memory.files
    .values()
    .map((name) => findReflection(context, entryOf(context, memory, name).seen?.id ?? '')?.repo)
    .find(Boolean);
}

type Placed = { memory: MemoryFolder; repos: string[] };

/** A repo that has no folder of its own gets the one unplaced folder whose path ends in its name. */
function withinRepo(all: readonly Placed[], repo: string): Placed[] {
  const own = all.filter(({ repos }) => repos.some((one) => isSameName(one, repo)));
  if (own.length > 0) return own;
  const unplaced = all.filter(({ repos }) => repos.length === 0);
  const [only, other] = unplaced.filter(({ memory }) =>
    memory.slug.toLowerCase().endsWith(`-${slugOf(addressOf(repo))}`),
  );
  return only && !other ? [{ ...only, repos: [repo] }] : unplaced;
}

function takeOrSkip(
  context: Context,
  memory: MemoryFolder,
  name: string,
  repo: string,
  isDry: boolean,
): FileResult {
  const taking = () => take(context, memory, name, repo, isDry);
  try {
    return isDry ? taking() : context.store.write(taking);
  } catch (error) {
    const { code, message } = toFailure(error);
    if (code !== 'InvalidInput' && code !== 'FileError') throw error;
    return { name, is: 'skipped', reason: message };
  }
}

function take(
  context: Context,
  memory: MemoryFolder,
  name: string,
  repo: string,
  isDry: boolean,
): FileResult {
  const { store, clock } = context;
  const file = path.join(memory.folder, name);
  const note = noteOf(name, readTextIfExists(file) ?? '');
  if (!note) return { name, is: 'empty' };
  const { seen, note: record } = entryOf(context, memory, name);
  const digest = digestOf(note.essence);
  if (seen?.digest === digest) return { name, is: 'known', id: seen.id };

  const earlier = seen && findReflection(context, seen.id);
  if (
    earlier &&
    isInIdentity(context, repo, { domain: null, parentId: earlier.id }) &&
    !ownsIdentity(context, repo)
  )
    return { name, is: 'skipped', reason: `Its note is part of the identity of another agent (${repo}).` };
  const tags = [SOURCE, note.type].filter(Boolean).join();
  const draft = draftOf(context, { text: note.text, tags, follows: earlier?.id });
  // A file that was renamed, or whose checkout has moved, is no new note.
  const [twin] = seen
    ? []
    : store.column<string>('SELECT id FROM reflections WHERE repo = @repo AND text = @text', {
        repo,
        text: draft.text,
      });
  const is = twin ? 'known' : earlier ? 'edited' : 'added';
  if (isDry) return { name, is, id: twin ?? null };

  // It is as old as its file, but never older than the link before it.
  const saved = Math.max(fs.statSync(file).mtimeMs, earlier ? Date.parse(earlier.created_at) + 1 : 0);
  const then = { ...context, clock: () => new Date(Math.min(saved, clock().getTime())) };
  const id = twin ?? insertReflection(then, draft, { repo, audience: 'self' }).id;
  store.write((tx) => record(tx, { id, digest }));
  return { name, is, id };
}
