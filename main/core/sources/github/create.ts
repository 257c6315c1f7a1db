// GitHub has no idempotency key, so a create first looks for what an earlier try may have made.
import { stamp } from '../../platform/clock.ts';
import { selectMirrored } from '../mirror-rows.ts';
import { type Applied, type Issue, type Ledger, type NewIssue, RETRY_WINDOW_MS } from '../source.ts';
import { explained } from './faults.ts';
import { pagesOf } from './listing.ts';
import { remember } from './mirror.ts';
import { fetchIssue, listChildren, unlessGone } from './reads.ts';
import { issuesUrl, type Remote } from './remote.ts';
import * as shapes from './shapes.ts';

/** Whether two texts are the same, but for the white space that GitHub may tidy. */
export function isSameText(a: string, b: string): boolean {
  const tidy = (text: string) => text.replaceAll('\r\n', '\n').trim();
  return tidy(a) === tidy(b);
}

export async function create(remote: Remote, wanted: NewIssue, ledger: Ledger): Promise<Applied> {
  const { client, slug } = remote;
  const parent = wanted.parent === null ? null : await fetchIssue(remote, wanted.parent);
  const twins = await findTwins(remote, wanted);
  if (parent && twins.length > 0) {
    const keys = new Set(twins.map((twin) => shapes.toIssue(slug, twin).key));
    const linked = (await listChildren(remote, parent)).find(({ key }) => keys.has(key));
    if (linked) return { issue: linked, changed: false };
  }
  const earlier = twins.find((twin) => !twin.parent_issue_url);
  if (earlier && !parent) return { issue: shapes.toIssue(slug, earlier), changed: false };

  ledger.attempt();
  const item = earlier ?? (await post(remote, wanted));
  if (parent) {
    // Not the `parent_issue_id` of a create, so that a server without sub-issues fails aloud.
    const url = issuesUrl(remote, `/${parent.number}/sub_issues`);
    await explained(
      `put the new ${slug}#${item.number} under #${parent.number} (the same command again links it)`,
      () => client.write('POST', url, { sub_issue_id: item.id }, shapes.item),
      '',
    );
  }
  return { issue: shapes.toIssue(slug, item), changed: true };
}

async function findTwins(remote: Remote, { title, body }: NewIssue): Promise<shapes.Item[]> {
  const since = stamp(remote.clock(), -RETRY_WINDOW_MS);
  const isTwin = (issue: Issue) =>
    issue.state === 'open' &&
    issue.created_at >= since &&
    isSameText(issue.title, title) &&
    isSameText(issue.body, body);
  // This brings the mirror up to date. It also has what was made here a moment ago, which a list can still lack.
  for await (const { oldest } of pagesOf(remote, { state: 'open', sort: 'created' }))
    if (oldest === null || oldest < since) break;
  const recent = selectMirrored(remote, remote.slug, 'closes IS NULL AND created_at >= @since', { since });

  const twins: shapes.Item[] = [];
  for (const { number } of recent.filter(isTwin)) {
    const item = await unlessGone(fetchIssue(remote, number));
    if (item && isTwin(shapes.toIssue(remote.slug, item))) twins.push(item);
  }
  return twins;
}

async function post(remote: Remote, { title, body, labels, assignees }: NewIssue): Promise<shapes.Item> {
  const fields = { title, body, labels, assignees };
  const { data, seenAt } = await remote.client.write('POST', issuesUrl(remote), fields, shapes.item);
  remember(remote, [data], seenAt);
  const made = shapes.toIssue(remote.slug, data);
  const lacking = (asked: string[], given: string[]) =>
    asked.filter((name) => !given.some((own) => own.toLowerCase() === name.toLowerCase()));
  const dropped = [...lacking(labels, made.labels), ...lacking(assignees, made.assignees)];
  if (dropped.length > 0) {
    remote.notice(
      `GitHub made #${made.number} without ${dropped.join(', ')}. Setting labels and assignees takes push access.`,
    );
  }
  return data;
}
