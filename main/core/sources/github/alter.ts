import type { Applied, Change, Issue, IssueState, Ledger } from '../source.ts';
import { isSameText } from './create.ts';
import { remember } from './mirror.ts';
import { fetchIssue, fetchItem, listComments } from './reads.ts';
import { issuesUrl, type Remote } from './remote.ts';
import * as shapes from './shapes.ts';

export async function alter(
  remote: Remote,
  change: Exclude<Change, { kind: 'create' }>,
  ledger: Ledger,
): Promise<Applied> {
  const item = await (change.kind === 'comment' ? fetchItem : fetchIssue)(remote, change.number);
  const current = shapes.toIssue(remote.slug, item);
  ledger.check(current);

  if (change.kind === 'comment') {
    ledger.attempt();
    await postComment(remote, item, change.body);
    // The comment is there, so this must not fail and invite another.
    const after = await fetchItem(remote, item.number).catch(() => item);
    return { issue: shapes.toIssue(remote.slug, after), changed: true };
  }
  if (change.kind === 'edit') {
    const { title = current.title, body = current.body } = change;
    // Only what differs is sent, which leaves someone else's edit of the other field alone.
    const fields = { ...(title !== current.title && { title }), ...(body !== current.body && { body }) };
    if (Object.keys(fields).length === 0) return { issue: current, changed: false };
    ledger.attempt();
    return { issue: await patch(remote, item, fields), changed: true };
  }
  return setState(remote, item, change.kind === 'close' ? 'closed' : 'open', change.comment, ledger);
}

/** The comment goes first: after the change of state, a retry would find nothing left to do. */
async function setState(
  remote: Remote,
  item: shapes.Item,
  state: IssueState,
  comment: string | undefined,
  ledger: Ledger,
): Promise<Applied> {
  let issue = shapes.toIssue(remote.slug, item);
  const changed = issue.state !== state;
  if (changed) {
    ledger.attempt();
    if (comment) await commentOnce(remote, item, comment);
    issue = await patch(remote, item, { state });
  }
  remote.store.write((tx) =>
    tx.run('DELETE FROM unfinished_comments WHERE issue = @key', { key: issue.key }),
  );
  return { issue, changed };
}

/** The same words from a close that finished do not count, so the store notes which one has not. */
async function commentOnce(remote: Remote, item: shapes.Item, body: string): Promise<void> {
  const { store } = remote;
  const row = { issue: shapes.toIssue(remote.slug, item).key, body, since: item.updated_at };
  const [since] = store.column<string>(
    'SELECT since FROM unfinished_comments WHERE issue = @issue AND body = @body',
    row,
  );
  if (since) {
    const comments = await listComments(remote, item);
    if (comments.some((comment) => comment.created_at >= since && isSameText(comment.body, body))) return;
  }
  store.write((tx) =>
    tx.run('INSERT OR REPLACE INTO unfinished_comments VALUES (@issue, @body, @since)', row),
  );
  await postComment(remote, item, body);
}

async function postComment(remote: Remote, { number }: shapes.Item, body: string): Promise<void> {
  await remote.client.write('POST', issuesUrl(remote, `/${number}/comments`), { body }, shapes.comment);
}

async function patch(
  remote: Remote,
  { number }: shapes.Item,
  fields: Record<string, string>,
): Promise<Issue> {
  const { data, seenAt } = await remote.client.write(
    'PATCH',
    issuesUrl(remote, `/${number}`),
    fields,
    shapes.item,
  );
  remember(remote, [data], seenAt);
  return shapes.toIssue(remote.slug, data);
}
