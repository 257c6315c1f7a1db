import { isSameName } from '../agents/names.ts';
import { knownRepos } from '../agents/personas.ts';
import { criteriaOf, requirementsOf } from '../gates/criteria.ts';
import { type Place, placeOf } from '../gates/place.ts';
import type { IssueInput } from '../gates/schemas.ts';
import { masked } from '../memory/draft.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { splitList } from '../platform/text.ts';
import { outlineOf } from '../sources/body.ts';
import type { Applied, Comment, Issue } from '../sources/source.ts';
import { changeIssue } from './change.ts';
import type { CommentInput, CreateIssueInput, ListIssuesInput, ListSubIssuesInput } from './schemas.ts';

/** What a change to an issue gives back. */
export interface Changed extends Pick<Issue, 'number' | 'url' | 'state'> {
  repo: string;
  /** Its source's slug. */
  source: string;
  /** False when it was so already. */
  changed: boolean;
}

export function changedOf(
  { repo, source }: Place,
  { issue: { number, url, state }, changed }: Applied,
): Changed {
  return { repo, source: source.slug, number, url, state, changed };
}

/** Text as a source can hold it: well-formed, and with no secret. Every other byte is kept. */
export function storable(context: Context, text: string): string {
  return masked(context, text.toWellFormed());
}

/** Refuses a trace that is malformed or leads nowhere, and warns of criteria that could never be verified. */
export function checkBody(context: Context, body: string): void {
  const outline = outlineOf(body);
  const { problem } = criteriaOf(outline, requirementsOf(context));
  if (problem === null) return;
  if (outline.trace_problem || outline.traces.length > 0)
    throw new LegionError('InvalidInput', `${problem} Nothing was written.`);
  context.notice(`${problem} Until then the issue cannot be verified or closed.`);
}

export async function createIssue(context: Context, input: CreateIssueInput): Promise<Changed> {
  const place = await placeOf(context, input.repo);
  const isNewRepo = !knownRepos(context).some((name) => isSameName(name, place.repo));
  const [title, body] = [storable(context, input.title), storable(context, input.body ?? '')];
  const parent = input.parent ?? null;
  const applied = await changeIssue(
    context,
    place,
    {
      kind: 'create',
      title,
      body,
      parent,
      labels: splitList(input.labels ?? ''),
      assignees: splitList(input.assignee ?? ''),
    },
    { details: { title, ...(parent && { parent }) }, before: () => checkBody(context, body) },
  );
  if (!applied.changed)
    context.notice(
      `#${applied.issue.number} is open with this title and body since today or yesterday, so no second one was made, and its labels and assignees stay as they are.`,
    );
  if (isNewRepo) context.notice(`No repo was known as "${place.repo}", so this is its first local issue.`);
  return changedOf(place, applied);
}

export async function viewIssue(context: Context, input: IssueInput): Promise<Issue> {
  return (await placeOf(context, input.repo)).source.view(input.number);
}

export async function listIssues(
  context: Context,
  { repo, state, label }: ListIssuesInput,
): Promise<Issue[]> {
  return (await placeOf(context, repo)).source.list({ state, labels: splitList(label ?? '') });
}

export async function listSubIssues(
  context: Context,
  { repo, parent, state }: ListSubIssuesInput,
): Promise<Issue[]> {
  const children = await (await placeOf(context, repo)).source.children(parent);
  return children.filter((child) => state === 'all' || child.state === state);
}

export async function listComments(context: Context, input: IssueInput): Promise<Comment[]> {
  return (await placeOf(context, input.repo)).source.comments(input.number);
}

export async function comment(context: Context, { repo, number, body }: CommentInput): Promise<Changed> {
  if (body.trim() === '')
    throw new LegionError('InvalidInput', 'The comment is empty. Give it with --body, or on standard input.');
  const place = await placeOf(context, repo);
  return changedOf(
    place,
    await changeIssue(context, place, { kind: 'comment', number, body: storable(context, body) }),
  );
}
