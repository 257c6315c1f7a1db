// A merge closes issues, so it passes their gates first, and then closes them as `legion issue close` does.
import { readWatchedRepos } from '../agents/watch-file.ts';
import { inspect } from '../gates/inspect.ts';
import type { Place } from '../gates/place.ts';
import { mayClose } from '../gates/standing.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { outlineOf } from '../sources/body.ts';
import { closedBy, distinct, type IssueReference, referencesIn, referenceText } from '../sources/closing.ts';
import type { Issue } from '../sources/source.ts';
import { adoptClose, type Closed, closeAt } from '../work/close.ts';
import type { PullPlace } from './place.ts';
import type { Pull, Strategy } from './pull.ts';

export interface Closing extends IssueReference {
  key: string;
}

export type ClosedByMerge = Pick<Closed, 'source' | 'number' | 'how'>;

/** Where the issue is. One in another repo on GitHub is gated there, if that repo is watched. */
async function placeOfIssue(context: Context, place: Place, { slug }: IssueReference): Promise<Place> {
  const isIt = (name: string | null) => name?.toLowerCase() === slug?.toLowerCase();
  if (slug === null || isIt(place.source.slug)) return place;
  const { githubSource } = await import('../sources/github/source.ts');
  const repo = readWatchedRepos(context.config).find(({ github }) => isIt(github))?.name ?? place.repo;
  return { repo, source: githubSource(context, slug) };
}

/** Null for a number that is no issue, which a keyword does nothing to. */
async function issueAt({ source }: Place, number: number): Promise<Issue | null> {
  try {
    return await source.view(number);
  } catch (error) {
    if (error instanceof LegionError && error.code === 'IssueNotFound') return null;
    throw error;
  }
}

/** GitHub also honours a keyword in a commit, and the title becomes one unless the commits are rebased. */
async function namedBy(
  { source, pulls }: PullPlace,
  pull: Pull,
  strategy: Strategy,
): Promise<IssueReference[]> {
  const texts = [
    ...(strategy === 'rebase' && !pull.queue ? [] : [pull.title]),
    ...(await pulls.commitMessages(pull)),
  ];
  // A local issue may have been renumbered since, and `closes` has followed it from the number in the body.
  const followed = source.kind === 'local' ? followedIn(pull, source.slug) : [];
  const others = texts
    .flatMap((text) => referencesIn(text, source.slug))
    .filter(({ slug, number }) => slug !== null || !followed.includes(number));
  return distinct([...pull.closes, ...others]);
}

/** The numbers that a body closes, if each of them was an issue when it was written. */
function followedIn({ body, closes }: Pull, slug: string): number[] {
  const numbers = closedBy(body, slug);
  return closes.filter((one) => one.slug === null).length === numbers.length ? numbers : [];
}

/** The open issues that a merge into the default branch closes. It refuses unless the gate of each would let it. */
export async function passIssueGates(
  context: Context,
  place: PullPlace,
  pull: Pull,
  strategy: Strategy,
): Promise<Closing[]> {
  const [closings, held]: [Closing[], string[]] = [[], []];
  for (const reference of await namedBy(place, pull, strategy)) {
    const name = referenceText(reference);
    const home = await placeOfIssue(context, place, reference);
    const issue = await issueAt(home, reference.number);
    if (!issue) context.notice(`PR #${pull.number} says that it closes ${name}, which is no issue.`);
    if (issue?.state !== 'open' || closings.some(({ key }) => key === issue.key)) continue;
    closings.push({ ...reference, key: issue.key });
    const gate = inspect(context, home.repo, issue, outlineOf(issue.body));
    if (mayClose(gate)) continue;
    const isUnwatched = home !== place && home.repo === place.repo;
    const where = pull.closes.includes(reference) ? '' : ' (named in a commit message or the title)';
    const why = isUnwatched
      ? `It is not verified, and no repo in watch.toml has github = "${reference.slug}". Add one and verify it there, or drop the closing keyword.`
      : gate.explanation;
    held.push(`It closes ${name}${where}. ${why}`);
  }
  if (held.length === 0) return closings;
  throw new LegionError('GateRefused', `PR #${pull.number} was not merged. ${held.join('\n')}`);
}

/** Closes one issue after the merge. GitHub may have done so already, or may have been set not to. */
export async function closeAfterMerge(
  context: Context,
  place: Place,
  closing: Closing,
  pr: number,
): Promise<ClosedByMerge> {
  const home = await placeOfIssue(context, place, closing);
  const { number } = closing;
  const details = { merged: `${place.source.slug}#${pr}` };
  const isOpen = (await home.source.view(number)).state === 'open';
  const how =
    (isOpen && (await closeAt(context, home, { number }, details)).how) ||
    adoptClose(context, home, await home.source.view(number), details);
  return { source: home.source.slug, number, how };
}
