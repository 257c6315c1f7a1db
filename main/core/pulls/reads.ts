import { short } from '../git/site.ts';
import type { Context } from '../operation/context.ts';
import { LegionError, messageOf } from '../platform/errors.ts';
import { cutStart, withoutEscapes } from '../platform/text.ts';
import { type PullPlace, pullPlaceOf } from './place.ts';
import type { Check, Pull, PullComment, PullSource, PullState, Review } from './pull.ts';
import type { ChecksInput, ListInput, LogInput, PullInput } from './schemas.ts';
import { remember } from './seen.ts';
import { settle, settleAll } from './settle.ts';
import { nameChecks, rollupOf, verdictOf } from './verdict.ts';

const STATES: Record<ListInput['state'], PullState[]> = {
  open: ['OPEN'],
  merged: ['MERGED'],
  closed: ['CLOSED'],
  all: ['OPEN', 'MERGED', 'CLOSED'],
};

/** The end of a log is where the cause is. */
const SHOWN_IN_WINDOW = 20_000;

/** Reads a pull request, and finishes a merge of it that has happened since Legion asked for it. */
export async function observe(context: Context, place: PullPlace, number: number): Promise<Pull> {
  const pull = await place.pulls.view(number);
  await settle(context, place, pull);
  return pull;
}

export async function observeList(
  context: Context,
  place: PullPlace,
  state: ListInput['state'],
): Promise<Pull[]> {
  await settleAll(context, place);
  const pulls = await place.pulls.list(STATES[state]);
  context.store.write(() => {
    for (const pull of pulls) remember(context, place, { pull });
  });
  return pulls;
}

export async function observeChecks(
  context: Context,
  place: PullPlace,
  pull: Pull,
  run: Parameters<PullSource['checks']>[1],
): Promise<Check[]> {
  const checks = await place.pulls.checks(pull, run);
  // GitHub sums its checks up itself, and two opinions would take turns on the board.
  const rollup = place.source.kind === 'local' ? rollupOf(checks) : pull.rollup;
  remember(context, place, { pull: { ...pull, rollup }, checks });
  return checks;
}

export async function listPulls(context: Context, { repo, state }: ListInput): Promise<Pull[]> {
  return observeList(context, await pullPlaceOf(context, repo), state);
}

export async function viewPull(context: Context, { repo, number }: PullInput): Promise<Pull> {
  return observe(context, await pullPlaceOf(context, repo), number);
}

export async function listComments(context: Context, { repo, number }: PullInput): Promise<PullComment[]> {
  const { pulls } = await pullPlaceOf(context, repo);
  return pulls.comments(await pulls.view(number));
}

export async function listReviews(context: Context, { repo, number }: PullInput): Promise<Review[]> {
  const { pulls } = await pullPlaceOf(context, repo);
  return pulls.reviews(await pulls.view(number));
}

export interface CheckReport {
  headSha: string;
  /** With `log` for each failing one, when the logs were asked for. */
  checks: (Check & { log?: string })[];
  /** Why the checks do not pass, and which logs could not be read. */
  problems: string[];
}

const plain = (log: string) =>
  withoutEscapes(log)
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .trimEnd();

export async function readChecks(context: Context, input: ChecksInput): Promise<CheckReport> {
  const place = await pullPlaceOf(context, input.repo);
  if (input.rerun && place.source.kind !== 'local')
    throw new LegionError(
      'Usage',
      '--rerun is for the local source. On GitHub, run a check again from its page.',
    );
  const pull = await observe(context, place, input.number);
  const { number, headSha } = pull;
  const checks: CheckReport['checks'] = await observeChecks(
    context,
    place,
    pull,
    input.rerun ? 'all' : 'missing',
  );
  const failing = checks.filter((check) => verdictOf(check) === 'failing');
  const problems: string[] = [];
  if (checks.length === 0)
    problems.push(
      `The head of PR #${number}, ${short(headSha)}, has no checks. ${place.pulls.withoutChecks()}`,
    );
  if (failing.length > 0)
    problems.push(
      `PR #${number} fails ${nameChecks(failing)}.${input['log-failed'] ? '' : ' Add --log-failed to see why.'}`,
    );
  for (const check of input['log-failed'] ? failing : []) {
    try {
      check.log = plain(await place.pulls.log(pull, check));
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  return { headSha, checks, problems };
}

export async function readLog(context: Context, { repo, number, name, job }: LogInput): Promise<string> {
  const { pulls } = await pullPlaceOf(context, repo);
  const pull = await pulls.view(number);
  const check = (await pulls.checks(pull, 'none')).find((one) => one.name === name && one.job === job);
  if (!check)
    throw new LegionError('NotFound', `The head of PR #${number} no longer has that run of ${name}.`);
  return cutStart(plain(await pulls.log(pull, check)), SHOWN_IN_WINDOW);
}
