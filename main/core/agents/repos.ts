import { requireOperator } from '../audit/record.ts';
import { type Context, type Core, sessionIdOf } from '../operation/context.ts';
import { LegionError, toFailure } from '../platform/errors.ts';
import { splitList } from '../platform/text.ts';
import { repoAt, storedName } from './checkouts.ts';
import { addressOf, checkedName, OPERATOR } from './names.ts';
import { findSession } from './sessions.ts';

/** The repo that a call stands in: LEGION_REPO, else its session's, else its folder's. */
export function callersRepo(context: Context): string | null {
  const { env, cwd } = context.config;
  const sessionId = sessionIdOf(context);
  return (
    env.LEGION_REPO || (sessionId && findSession(context, sessionId)?.repo) || (cwd && repoAt(context, cwd))
  );
}

/** The repo that a call is about: the one it names, else the one it stands in. */
export function resolveRepo(context: Context, named: string | undefined): string {
  const name = named ?? callersRepo(context);
  if (!name)
    throw new LegionError(
      'Usage',
      'This folder is not in a repo. Name one with --repo, or run this inside one.',
    );
  return canonicalRepo(context, name);
}

/** As `resolveRepo`, on the bullpen: a person who is in no repo and names none is there as `operator`. */
export function resolveMember(context: Context, named: string | undefined): string {
  const isPerson = context.actor.kind === 'operator';
  return resolveRepo(context, named ?? (isPerson ? callersRepo(context) || OPERATOR : undefined));
}

/** A repo's name as it was first spelt. */
export function canonicalRepo(core: Core, given: string): string {
  if (addressOf(given) === OPERATOR) return OPERATOR;
  const name = checkedName(given);
  return storedName(core, name) ?? name;
}

/** As `resolveMember`, for a call that takes the member's mail or moves its read mark. */
export function actAs(context: Context, named: string | undefined): string {
  const repo = resolveMember(context, named);
  guardOperator(context, repo);
  return repo;
}

/** Keeps agents from writing, changing or consuming what is the operator's. */
export function guardOperator(context: Context, repo: string): void {
  if (repo === OPERATOR) requireOperator(context, 'act-as-operator', 'act as `operator`');
}

export interface Stored {
  id: string;
  repo: string;
}

/** The outcome of a write to several repos, which goes on past a failure. */
export interface Written {
  stored: Stored[];
  failures: { repo: string; message: string }[];
}

export function failuresOf({ failures }: Written): string[] {
  return failures.map(({ repo, message }) => `${repo}: ${message}`);
}

export const MAX_REPOS = 200;

/** Calls `write` for each repo of a comma-separated list. With one repo, its failure is thrown. */
export function writeToEach(
  context: Context,
  list: string | undefined,
  write: (repo: string) => string,
): Written {
  const names = list === undefined ? [undefined] : splitList(list);
  if (names.length === 0 || names.length > MAX_REPOS) {
    throw new LegionError('Usage', `--repo takes from 1 to ${MAX_REPOS} names, separated by commas.`);
  }
  const written: Written = { stored: [], failures: [] };
  for (const name of names) {
    try {
      const repo = resolveRepo(context, name);
      guardOperator(context, repo);
      if (!written.stored.some((one) => one.repo === repo)) written.stored.push({ id: write(repo), repo });
    } catch (error) {
      if (names.length === 1) throw error;
      written.failures.push({ repo: name ?? '', message: toFailure(error).message });
    }
  }
  return written;
}
