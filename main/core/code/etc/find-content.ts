import { isSameName } from '../../agents/names.ts';
import { callersRepo } from '../../agents/repos.ts';
import { folderOf } from '../../memory/identity/vault.ts';
import type { Context } from '../../operation/context.ts';
import { codeOf, LegionError, messageOf } from '../../platform/errors.ts';
import { plural, preview } from '../../platform/text.ts';
import { extensionsIn } from '../inventory/given.ts';
import { PROBLEM_WORDS } from '../inventory/report.ts';
import type { FindContentInput } from '../inventory/schemas.ts';
import { callersFolder, indexedFolder, reposInScope, worktreeFinder } from '../scope.ts';
import { type Line, type Search, searchFolder } from './search.ts';

interface Hit extends Line {
  repo: string;
}

export interface Found {
  hits: Hit[];
  /** Matches past the limit. */
  suppressed: number;
  /** The repos in scope, the failed ones included. */
  repos: string[];
  skipped_files: number;
  failed_repos: number;
}

const MAX_PATTERN = 10_000;

/** Searches working trees as they are now. No index is involved. */
export async function findContent(context: Context, input: FindContentInput): Promise<Found> {
  const search = searchOf(input);
  const repos = scopeOf(context, input.repo);
  const worktreeOf = worktreeFinder(context, callersFolder(context));
  const found: Found = { hits: [], suppressed: 0, repos, skipped_files: 0, failed_repos: 0 };
  for (const repo of repos) {
    try {
      const folder = folderOf(context, repo);
      const room = input.limit - found.hits.length;
      const { lines, total, skipped, huge } = await searchFolder(
        context.config,
        worktreeOf(folder) ?? folder,
        search,
        room,
      );
      found.hits.push(...lines.map((line) => ({ repo, ...line })));
      found.suppressed += total - lines.length;
      found.skipped_files += skipped;
      if (huge.length > 0)
        context.notice(
          `${repo}: ${plural(huge.length, 'file')} not searched, as each ${PROBLEM_WORDS.huge}: ${preview(huge.join(', '), 150)}`,
        );
    } catch (error) {
      // One repo that is gone must not hide the others' matches, and none at all must not read as no matches.
      if (codeOf(error) === 'InvalidInput' || ++found.failed_repos === repos.length) throw error;
      context.notice(`${repo} was not searched. ${messageOf(error)}`);
    }
  }
  return found;
}

function searchOf({ pattern, ext, ...flags }: FindContentInput): Search {
  const refuse = (cause: string) => new LegionError('InvalidInput', `The pattern ${cause}.`);
  if (pattern === '') throw refuse('is empty. To list files, use `legion sym tree`');
  if (pattern.length > MAX_PATTERN) throw refuse('is over the limit of 10,000 characters. Shorten it');
  if (/[\0\r\n]/.test(pattern))
    throw refuse('holds a line break or a NUL. Search for one line of text at a time');
  return {
    pattern,
    isFixed: flags['fixed-strings'] ?? false,
    ignoresCase: flags['ignore-case'] ?? false,
    hidden: flags.hidden ?? false,
    ignored: flags['no-ignore'] ?? false,
    extensions: ext === undefined ? [] : extensionsIn(ext),
  };
}

/** The caller's own repo is searched even when it is not watched, and first, so that the limit falls on the others. */
function scopeOf(context: Context, named: string | undefined): string[] {
  const repos = reposInScope(context, named);
  const own = named === undefined && callersRepo(context);
  if (own && indexedFolder(context, own)) return [own, ...repos.filter((repo) => !isSameName(repo, own))];
  if (repos.length > 0) return repos;
  throw new LegionError(
    'NotFound',
    'There is no repo to search. Run this inside one, or add one with `legion watch add <path>`.',
  );
}
