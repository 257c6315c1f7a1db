import type { Applied, Change, Issue, Ledger } from '../source.ts';
import { commentOnce, finishComment } from './comment.ts';
import { Fault } from './faults.ts';
import { remember } from './mirror.ts';
import { fetchIssue, fetchItem } from './reads.ts';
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
    await commentOnce(remote, item, 'comment', change.body);
    finishComment(remote, item.number, 'comment', change.body);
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
  return setState(remote, item, change, ledger);
}

/** The comment goes first: after the change of state, a retry would find nothing left to do. */
async function setState(
  remote: Remote,
  item: shapes.Item,
  { kind, comment }: Extract<Change, { kind: 'close' | 'reopen' }>,
  ledger: Ledger,
): Promise<Applied> {
  const state = kind === 'close' ? 'closed' : 'open';
  let issue = shapes.toIssue(remote.slug, item);
  const changed = issue.state !== state;
  if (changed) {
    ledger.attempt();
    if (comment) await commentOnce(remote, item, kind, comment);
    issue = await patch(remote, item, { state });
  }
  if (comment) finishComment(remote, item.number, kind, comment);
  return { issue, changed };
}

const FIELDS = ['title', 'body', 'state'] as const;

async function patch(
  remote: Remote,
  { number }: shapes.Item,
  fields: Partial<Pick<Issue, (typeof FIELDS)[number]>>,
): Promise<Issue> {
  const { client, slug } = remote;
  try {
    const { data, seenAt } = await client.write(
      'PATCH',
      issuesUrl(remote, `/${number}`),
      fields,
      shapes.item,
    );
    remember(remote, [data], seenAt);
    return shapes.toIssue(slug, data);
  } catch (error) {
    if (!(error instanceof Fault && error.isUnsure)) throw error;
    // If only the reply was lost, a retry would find it closed and record no passage through the gate.
    const item = await fetchItem(remote, number).catch(() => null);
    const issue = item && shapes.toIssue(slug, item);
    if (issue && FIELDS.every((name) => !(name in fields) || fields[name] === issue[name])) return issue;
    throw error;
  }
}
