import { OPERATOR } from '../../agents/names.ts';
import type { Context, Core } from '../../operation/context.ts';
import { stamp } from '../../platform/clock.ts';
import { LegionError } from '../../platform/errors.ts';
import { shellWord } from '../../platform/text.ts';
import { closedBy } from '../../sources/closing.ts';
import { addComment, authorOf } from '../../sources/local.ts';
import { nextNumber } from '../../sources/local-rows.ts';
import { insertFact, updateFact } from '../../store/facts.ts';
import type { Params, SqlValue } from '../../store/store.ts';
import type { NewReview, PullChange, PullComment, PullState, Review } from '../pull.ts';
import { requireOpen } from '../steps.ts';

export interface PullRow {
  id: string;
  origin: string;
  edits: string | null;
  repo: string;
  number: number;
  title: string;
  body: string;
  state: Lowercase<PullState>;
  author: string;
  head: string;
  base: string;
  head_sha: string;
  merge_sha: string | null;
  draft: number;
  closes: string;
  created_at: string;
  updated_at: string;
}

export const stateOf = ({ state }: PullRow) => state.toUpperCase() as PullState;

export function selectPulls({ store }: Core, repo: string, where: string, params: Params = {}): PullRow[] {
  const sql = `SELECT * FROM pulls WHERE repo = @repo AND ${where} ORDER BY number DESC`;
  return store.all<PullRow>(sql, { ...params, repo });
}

export function findPull(core: Core, repo: string, number: number): PullRow {
  const [row] = selectPulls(core, repo, 'number = @number', { number });
  if (row) return row;
  throw new LegionError(
    'NotFound',
    `${repo} has no pull request #${number}. \`legion pr list --repo ${shellWord(repo)} --state all\` shows those it has.`,
  );
}

/** The present numbers of the repo's issues that its body named. */
export function closedIssues({ store }: Core, { closes }: PullRow): number[] {
  const sql = 'SELECT number FROM json_each(@closes) AS named JOIN issues ON issues.id = named.value';
  return store.column<number>(sql, { closes });
}

function bodyColumns({ store }: Core, repo: string, body: string) {
  const numbers = JSON.stringify(closedBy(body, repo));
  const sql =
    'SELECT id FROM issues WHERE repo = @repo AND number IN (SELECT value FROM json_each(@numbers))';
  return { body, closes: JSON.stringify(store.column<string>(sql, { repo, numbers })) };
}

/** Then it goes on closing those, though their numbers may have gone to other issues since. */
function namesSameIssues(row: PullRow, body: string): boolean {
  const numbers = closedBy(row.body, row.repo);
  const wereFound = (JSON.parse(row.closes) as string[]).length === numbers.length;
  return wereFound && String(closedBy(body, row.repo)) === String(numbers);
}

const STATES = { APPROVE: 'APPROVED', REQUEST_CHANGES: 'CHANGES_REQUESTED', COMMENT: 'COMMENTED' } as const;

/** Makes a change, and gives the pull request's number. Call it under the write lock. */
export function writeChange(context: Context, repo: string, change: PullChange): number {
  if (change.kind === 'create') return insertPull(context, repo, change);
  const row = findPull(context, repo, change.pull.number);
  const update = (columns: Record<string, SqlValue>) => updateFact(context, 'pulls', row.id, columns);
  // It may have been merged since it was read.
  requireOpen({ number: row.number, state: stateOf(row) }, 'changed');
  if (change.kind === 'edit') {
    const { title, body, pull } = change;
    const edited = namesSameIssues(row, body) ? { body } : bodyColumns(context, repo, body);
    update({ title, ...(body !== pull.body && edited) });
  } else if (change.kind === 'ready') update({ draft: 0 });
  else if (change.kind === 'review') insertReview(context, row, change);
  else {
    if (change.reason) addComment(context, row.id, change.reason);
    update({ state: 'closed', merge_sha: null });
  }
  return row.number;
}

function insertPull(context: Context, repo: string, wanted: Extract<PullChange, { kind: 'create' }>): number {
  const { title, head, base } = wanted;
  const [rival] = selectPulls(context, repo, "state = 'open' AND head = @head", { head });
  if (rival)
    throw new LegionError('Refused', `PR #${rival.number} was opened for ${head} just now. Use that one.`);
  const number = nextNumber(context, repo);
  insertFact(context, 'pulls', {
    ...{ repo, number, title, head, base },
    state: 'open',
    author: authorOf(context),
    head_sha: wanted.headSha,
    draft: Number(wanted.isDraft),
    labels: JSON.stringify(wanted.labels),
    updated_at: stamp(context.clock()),
    ...bodyColumns(context, repo, wanted.body),
  });
  return number;
}

function insertReview(context: Context, row: PullRow, { event, body, comments }: NewReview): void {
  const author = authorOf(context);
  if (event !== 'COMMENT' && author === row.author && author !== OPERATOR) {
    throw new LegionError(
      'Refused',
      `${author} opened PR #${row.number}, and cannot approve it or request changes. Give the review with --body alone, or ask another agent.`,
    );
  }
  const review = { pull_id: row.id, author, state: STATES[event], body, comments: JSON.stringify(comments) };
  insertFact(context, 'pull_reviews', review);
}

type Said = Pick<PullComment, 'id' | 'author' | 'createdAt' | 'body'>;

const toComment = (said: Said, line?: NewReview['comments'][number]): PullComment => ({
  ...said,
  updatedAt: said.createdAt,
  kind: line ? 'review' : 'issue',
  path: line?.path ?? null,
  line: line?.line ?? null,
  inReplyToId: null,
});

export function reviewsOf({ store }: Core, { id }: PullRow): Review[] {
  const rows = store.all<Said & { state: string; comments: string }>(
    'SELECT id, author, created_at AS createdAt, body, state, comments FROM pull_reviews WHERE pull_id = @id ORDER BY hlc, id',
    { id },
  );
  return rows.map(({ id, author, createdAt, body, state, comments }) => ({
    ...{ id, author, state, body },
    submittedAt: createdAt,
    comments: (JSON.parse(comments) as NewReview['comments']).map((line, index) =>
      toComment({ id: `${id}.${index + 1}`, author, createdAt, body: line.body }, line),
    ),
  }));
}

export function commentsOf(core: Core, row: PullRow): PullComment[] {
  const general = core.store.all<Said>(
    'SELECT id, author, created_at AS createdAt, body FROM issue_comments WHERE issue_id = @id ORDER BY hlc, id',
    { id: row.id },
  );
  const inline = reviewsOf(core, row).flatMap(({ comments }) => comments);
  return [...general.map((said) => toComment(said)), ...inline].sort((a, b) =>
    a.createdAt.localeCompare(b.createdAt),
  );
}
