// GitHub has no idempotency key, so the store notes each comment until its change is known to have finished.
import { stamp } from '../../platform/clock.ts';
import { githubKey } from '../mirror-rows.ts';
import { RETRY_WINDOW_MS } from '../source.ts';
import { isSameText } from './create.ts';
import { listComments } from './reads.ts';
import { issuesUrl, type Remote } from './remote.ts';
import * as shapes from './shapes.ts';

/** The kind of change that a comment is part of. */
type Purpose = 'comment' | 'close' | 'reopen';

const THIS_ONE = 'issue = @issue AND purpose = @purpose AND body = @body';

/** Posts a comment, unless an unfinished try has. Call `finishComment` once the whole change is made. */
export async function commentOnce(
  remote: Remote,
  item: shapes.Item,
  purpose: Purpose,
  body: string,
): Promise<void> {
  const { store, clock, client, slug } = remote;
  const which = { issue: githubKey(slug, item.number), purpose, body };
  const oldest = stamp(clock(), -RETRY_WINDOW_MS);
  const earlier = store.get<{ since: string; position: number }>(
    `SELECT since, position FROM unfinished_comments WHERE ${THIS_ONE} AND tried_at >= @oldest`,
    { ...which, oldest },
  );
  if (earlier) {
    // GitHub's times are whole seconds, so within one the place in the list tells old from new.
    const since = (await listComments(remote, item)).filter(({ created_at }, index) =>
      created_at === earlier.since ? index >= earlier.position : created_at > earlier.since,
    );
    if (since.some((comment) => isSameText(comment.body, body))) return;
  }
  store.write((tx) => {
    tx.run('DELETE FROM unfinished_comments WHERE tried_at < @oldest', { oldest });
    tx.run(
      'INSERT OR IGNORE INTO unfinished_comments VALUES (@issue, @purpose, @body, @since, @position, @now)',
      { ...which, since: item.updated_at, position: item.comments, now: stamp(clock()) },
    );
  });
  await client.write('POST', issuesUrl(remote, `/${item.number}/comments`), { body }, shapes.comment);
}

/** From now on the same words are a new comment. */
export function finishComment({ store, slug }: Remote, number: number, purpose: Purpose, body: string): void {
  const which = { issue: githubKey(slug, number), purpose, body };
  store.write((tx) => tx.run(`DELETE FROM unfinished_comments WHERE ${THIS_ONE}`, which));
}
