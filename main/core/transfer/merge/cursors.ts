import type { Mailbox } from '../format/entry.ts';

// Mail cursors are positions, and two stores order the same posts differently.

/** A post in this store. */
export interface Placed {
  seq: number;
  id: string;
  expired: boolean;
  /** A musing or a broadcast, which an agent that joined later never gets. */
  general: boolean;
}

export interface Cursors {
  joined: number;
  settled: number;
  read: number;
  delivered: number[];
}

/**
 * An agent's cursors once the file's are added. Whatever either side had delivered stays delivered, and no cursor
 * passes a live post that the file does not vouch for. `order` is each post's place in the file; `posts` are by `seq`.
 */
export function mergeCursors(
  ours: Cursors | undefined,
  theirs: Mailbox,
  order: ReadonlyMap<string, number>,
  posts: readonly Placed[],
): Cursors {
  const placeOf = (id: string | null) => (id === null ? undefined : order.get(id));
  const covers = (cursor: string | null, { id }: Placed) =>
    (placeOf(id) ?? Infinity) <= (placeOf(cursor) ?? -1);
  function advance(from: number, cursor: string | null): number {
    let to = from;
    for (const post of posts) {
      if (post.seq <= from) continue;
      if (covers(cursor, post)) to = post.seq;
      else if (!post.expired) break;
    }
    return to;
  }

  // An agent that is new here gets no backlog of this store's own news.
  const joined = advance(ours?.joined ?? posts.findLast(({ id }) => !order.has(id))?.seq ?? 0, theirs.joined);
  const settled = advance(ours?.settled ?? 0, theirs.settled);
  const listed = new Set(theirs.delivered);
  const passed = (post: Placed) =>
    covers(theirs.settled, post) || (post.general && post.seq > joined && covers(theirs.joined, post));
  const added = posts.filter((post) => listed.has(post.id) || (!post.expired && passed(post)));
  const delivered = new Set([...(ours?.delivered ?? []), ...added.map(({ seq }) => seq)]);
  return {
    joined,
    settled,
    read: advance(ours?.read ?? 0, theirs.read),
    delivered: [...delivered].filter((seq) => seq > settled).sort((a, b) => a - b),
  };
}
