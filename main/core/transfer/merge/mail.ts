import { isDeepStrictEqual } from 'node:util';
import { stamp } from '../../platform/clock.ts';
import { POSTS, TO_EVERYONE, UNEXPIRED } from '../../team/post.ts';
import type { Mailbox } from '../format/entry.ts';
import type { Outcome } from '../report.ts';
import { type Cursors, mergeCursors, type Placed } from './cursors.ts';
import type { Merging } from './rows.ts';

/** Gives the function that merges one agent's mailbox. `postIds` are the file's posts, which are in by now. */
export function mailboxMerger({ context, tx }: Merging, postIds: string[]): (theirs: Mailbox) => Outcome {
  const { store, clock } = context;
  const order = new Map(postIds.map((id, index) => [id, index]));
  const posts = store
    .all<{ seq: number; id: string; expired: number; general: number | null }>(
      `SELECT p.seq, r.id, NOT ${UNEXPIRED} AS expired, p.kind = 'musing' OR ${TO_EVERYONE} AS general
       FROM ${POSTS} ORDER BY p.seq`,
      { now: stamp(clock()) },
    )
    .map((post): Placed => ({ ...post, expired: post.expired === 1, general: post.general === 1 }));

  return (theirs) => {
    const { agent } = theirs;
    const marks = store.get<Omit<Cursors, 'delivered'>>(
      `SELECT joined_seq AS joined, settled_seq AS settled, coalesce(read_seq, 0) AS read
       FROM mailboxes WHERE agent = @agent`,
      { agent },
    );
    const sql = 'SELECT seq FROM deliveries WHERE agent = @agent ORDER BY seq';
    const ours = marks && { ...marks, delivered: store.column<number>(sql, { agent }) };
    const merged = mergeCursors(ours, theirs, order, posts);
    if (isDeepStrictEqual(merged, ours)) return 'same';
    const { delivered, ...places } = merged;
    tx.run('INSERT OR REPLACE INTO mailboxes VALUES (@agent, @joined, @settled, nullif(@read, 0))', {
      agent,
      ...places,
    });
    tx.run('DELETE FROM deliveries WHERE agent = @agent', { agent });
    for (const seq of delivered) tx.run('INSERT INTO deliveries VALUES (@agent, @seq)', { agent, seq });
    return ours ? 'updated' : 'added';
  };
}
