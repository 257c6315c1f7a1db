import { unindexReflection } from '../../memory/search-index.ts';
import { DAY, stamp } from '../../platform/clock.ts';
import { POSTS, UNEXPIRED } from '../../team/post.ts';
import type { Row } from '../../transfer/format/tables.ts';
import { indexRow, termsOf } from '../../transfer/merge/arrivals.ts';
import { insertRow, type Merging, updateRow } from '../../transfer/merge/rows.ts';
import { asWritten } from './identity.ts';
import { postOf } from './pack.ts';
import type { Incoming } from './unpack.ts';
import { joinVersions } from './versions.ts';

const INDEXED = ['repo', 'text', 'tags', 'archived_at'];

/** A post is merged as one more column of its reflection. */
const withPost = (row: Row, post: Row | undefined): Row => ({
  ...row,
  post: post ? JSON.stringify(post) : null,
});

/** Merges a version of a reflection that is here, and gives whether it changed. */
export function reviseReflection(merging: Merging, stored: Row, theirs: Incoming): boolean {
  const { context, tx } = merging;
  const ours = withPost(asWritten(context.store, stored), postOf(context.store, stored));
  const { post = null, ...row } = joinVersions(
    merging,
    'reflections',
    ours,
    withPost(theirs.row, theirs.post),
  );
  const seq = Number(stored.seq);
  if (post !== ours.post) {
    tx.run('DELETE FROM posts WHERE seq = @seq', { seq });
    if (post) insertRow(merging, 'posts', { seq, ...(JSON.parse(String(post)) as Row) });
  }
  if (!updateRow(merging, 'reflections', row, ours)) return post !== ours.post;
  if (INDEXED.some((name) => row[name] !== ours[name])) {
    const shown =
      row.archived_at === ours.archived_at ? { ...row, archived_at: stored.archived_at ?? null } : row;
    unindexReflection(tx, { seq, text: String(stored.text) });
    indexRow(merging, seq, shown, termsOf(row));
  }
  if (row.text !== ours.text) tx.run('INSERT OR IGNORE INTO unembedded VALUES (@seq)', { seq });
  return true;
}

/**
 * What the team said well before this machine joined is no mail here, though it is on the bullpen and an
 * open ask is still owed. The day allows for clocks that differ.
 */
export function passOverHistory({ context, tx }: Merging, afterSeq: number): void {
  const [joined = ''] = context.store.column<string>('SELECT shared_at FROM origin');
  tx.run(
    `INSERT OR IGNORE INTO deliveries SELECT m.agent, p.seq FROM ${POSTS} CROSS JOIN mailboxes m
     WHERE p.seq > @afterSeq AND +${UNEXPIRED} AND r.created_at < @before`,
    { afterSeq, now: stamp(context.clock()), before: stamp(new Date(joined), -DAY) },
  );
}
