// An issue's pull requests, for its card in the window.
import { resolveRepo } from '../agents/repos.ts';
import { isTrunk } from '../git/refs.ts';
import type { Context } from '../operation/context.ts';
import { PR_WRITE } from '../quality/standing.ts';
import { knownIssue } from '../sources/cache.ts';
import { pullPlaceOf } from './place.ts';
import type { Check } from './pull.ts';
import { observe, observeChecks } from './reads.ts';
import type { PullInput } from './schemas.ts';
import { remember, type Seen, seenFor } from './seen.ts';
import { type CheckVerdict, verdictOf } from './verdict.ts';

export interface ShownPull extends Omit<Seen, 'checks'> {
  checks: (Check & { verdict: CheckVerdict })[] | null;
}

export interface CardPull {
  number: number;
  /** Null until it has been read on this machine. */
  seen: ShownPull | null;
}

/** Newest first, from the store alone. */
export function pullsOfCard(context: Context, { repo, number }: PullInput): CardPull[] {
  const issue = knownIssue(context, resolveRepo(context, repo), number);
  if (!issue) return [];
  // A local one that has ended may have come by an import, and never have been read here.
  const local = context.store.column<number>(
    "SELECT number FROM pulls, json_each(closes) WHERE repo = @repo AND 'local:' || value = @key",
    { repo: issue.repo, key: issue.key },
  );
  const numbers = [...local, ...issue.pulls.map((open) => open.number)];
  const found = new Map<number, ShownPull | null>(numbers.map((one) => [one, null]));
  for (const { pull, checks, reviews } of seenFor(context, issue.key)) {
    const judged = checks?.map((check) => ({ ...check, verdict: verdictOf(check) })) ?? null;
    found.set(pull.number, { pull, reviews, checks: judged });
  }
  return Array.from(found, ([number, seen]) => ({ number, seen })).sort((a, b) => b.number - a.number);
}

/** The branch that an issue was last write-checked or verified on, if skills have run there. For one with no pull request yet. */
export function branchOfCard(context: Context, { repo, number }: PullInput): string | null {
  const [branch] = context.store.column<string>(
    `SELECT branch FROM live_gates AS own
     WHERE repo = @repo AND (subject IS NOT NULL OR skill = @skill) AND details ->> 'issue' = @number
       AND EXISTS (SELECT 1 FROM gates WHERE repo = @repo AND branch = own.branch AND subject IS NULL)
     ORDER BY hlc DESC, id DESC LIMIT 1`,
    { repo: resolveRepo(context, repo), number, skill: PR_WRITE },
  );
  return branch && !isTrunk(branch) ? branch : null;
}

/** Reads one from its source, for `pullsOfCard` to show. It runs no checks. */
export async function refreshPull(context: Context, { repo, number }: PullInput): Promise<null> {
  const place = await pullPlaceOf(context, repo);
  const pull = await observe(context, place, number);
  remember(context, place, { pull, reviews: await place.pulls.reviews(pull) });
  await observeChecks(context, place, pull, 'none');
  return null;
}
