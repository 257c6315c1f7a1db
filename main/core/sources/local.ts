import { registerRepo } from '../agents/checkouts.ts';
import { OPERATOR } from '../agents/names.ts';
import type { Context } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { LegionError } from '../platform/errors.ts';
import { shellWord } from '../platform/text.ts';
import { insertFact, updateFact } from '../store/facts.ts';
import { outlineOf } from './body.ts';
import { type LocalIssue, nextNumber, pullAsIssue, selectLocal } from './local-rows.ts';
import {
  type Applied,
  type Change,
  type Comment,
  type Issue,
  type Ledger,
  type NewIssue,
  RETRY_WINDOW_MS,
  type WorkSource,
} from './source.ts';

/** The issues of one repo, kept in the store. */
export function localSource(context: Context, repo: string): WorkSource {
  const { store } = context;
  return {
    kind: 'local',
    slug: repo,
    async list({ state, labels }) {
      const clauses = "WHERE repo = @repo AND @state IN (state, 'all') ORDER BY number DESC";
      const has = (issue: Issue, label: string) =>
        issue.labels.some((own) => own.toLowerCase() === label.toLowerCase());
      return selectLocal(context, clauses, { repo, state })
        .filter((issue) => labels.every((label) => has(issue, label)))
        .map(plain);
    },
    view: async (number) => plain(find(context, repo, number)),
    async children(parent) {
      const { id } = find(context, repo, parent);
      return selectLocal(context, 'WHERE parent_id = @id ORDER BY number', { id }).map(plain);
    },
    async comments(number) {
      const { id } = pullAsIssue(context, repo, number) ?? find(context, repo, number);
      const sql = 'SELECT author, body, created_at FROM issue_comments WHERE issue_id = @id ORDER BY hlc, id';
      return store.all<Comment>(sql, { id });
    },
    apply: async (change, ledger) =>
      store.write(() => {
        const applied =
          change.kind === 'create' ? create(context, repo, change) : alter(context, repo, change, ledger);
        ledger.done(applied);
        return applied;
      }),
  };
}

function plain({ id: _id, repo: _repo, outline: _outline, ...issue }: LocalIssue): Issue {
  return issue;
}

function find(context: Context, repo: string, number: number): LocalIssue {
  const [issue] = selectLocal(context, 'WHERE repo = @repo AND number = @number', { repo, number });
  if (issue) return issue;
  if (pullAsIssue(context, repo, number)) {
    throw new LegionError(
      'IssueNotFound',
      `${repo}#${number} is a pull request, not an issue. Give the number of the issue that it is for.`,
    );
  }
  throw new LegionError(
    'IssueNotFound',
    `${repo} has no issue #${number}. \`legion issue list --repo ${shellWord(repo)} --state all\` shows those it has.`,
  );
}

function create(
  context: Context,
  repo: string,
  { title, body, labels, assignees, parent }: NewIssue,
): Applied {
  const { clock } = context;
  const parent_id = parent === null ? null : find(context, repo, parent).id;
  const [twin] = selectLocal(
    context,
    `WHERE repo = @repo AND state = 'open' AND title = @title AND body = @body AND parent_id IS @parent_id
       AND created_at >= @since`,
    { repo, title, body, parent_id, since: stamp(clock(), -RETRY_WINDOW_MS) },
  );
  if (twin) return { issue: plain(twin), changed: false };

  const number = nextNumber(context, repo);
  const now = stamp(clock());
  insertFact(context, 'issues', {
    repo,
    number,
    title,
    parent_id,
    state: 'open',
    labels: JSON.stringify(labels),
    assignees: JSON.stringify(assignees),
    created_at: now,
    updated_at: now,
    ...bodyColumns(body),
  });
  registerRepo(context, repo);
  return { issue: plain(find(context, repo, number)), changed: true };
}

function alter(
  context: Context,
  repo: string,
  change: Exclude<Change, { kind: 'create' }>,
  ledger: Ledger,
): Applied {
  const pull = change.kind === 'comment' && pullAsIssue(context, repo, change.number);
  if (pull) {
    const { id, ...issue } = pull;
    ledger.check(issue);
    addComment(context, id, change.body);
    return { issue, changed: true };
  }
  const current = find(context, repo, change.number);
  ledger.check(plain(current));
  const { id } = current;
  if (change.kind === 'edit') {
    const { title = current.title, body = current.body } = change;
    if (title === current.title && body === current.body) return { issue: plain(current), changed: false };
    updateFact(context, 'issues', id, { title, ...bodyColumns(body) });
  } else if (change.kind === 'comment') {
    addComment(context, id, change.body);
    updateFact(context, 'issues', id, {});
  } else {
    const state = change.kind === 'close' ? 'closed' : 'open';
    if (current.state === state) return { issue: plain(current), changed: false };
    if (change.comment) addComment(context, id, change.comment);
    updateFact(context, 'issues', id, {
      state,
      closed_at: state === 'closed' ? stamp(context.clock()) : null,
    });
  }
  return { issue: plain(find(context, repo, change.number)), changed: true };
}

function bodyColumns(body: string) {
  return { body, outline: JSON.stringify(outlineOf(body)) };
}

export function authorOf({ actor }: Context): string {
  return actor.kind === 'operator' ? OPERATOR : (actor.name ?? 'unknown');
}

/** On an issue or a pull request. */
export function addComment(context: Context, issue_id: string, body: string): void {
  insertFact(context, 'issue_comments', { issue_id, author: authorOf(context), body });
}
