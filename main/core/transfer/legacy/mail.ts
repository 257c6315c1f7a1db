import { addressOf, isSameName } from '../../agents/names.ts';
import { findPersona } from '../../agents/personas.ts';
import { stamp } from '../../platform/clock.ts';
import { isDirected, POSTS, UNEXPIRED } from '../../team/post.ts';
import { insertRow, type Move } from './move.ts';
import { deliver, type ReadMark, readMarkOf } from './steps/marks.ts';

// The Rust Legion marked a time, and a mailbox marks an order of arrival in which imported posts may follow
// newer ones. So a mark moves only as far as it passes over nothing that is still to be read.

interface Arrived {
  seq: number;
  id: string;
  recipient: string | null;
  live: number;
}

interface Mailbox {
  settled_seq: number;
  read_seq: number | null;
}

/** Brings each agent's mailbox up to its marks there. It only ever moves forward, so it is safe to repeat. */
export function carryMail(move: Move): void {
  const { store, clock } = move.context;
  const posts = store.all<Arrived>(
    `SELECT p.seq, r.id, p.recipient, r.archived_at IS NULL AND ${UNEXPIRED} AS live FROM ${POSTS} ORDER BY p.seq`,
    { now: stamp(clock()) },
  );
  const first = posts.find(({ id }) => move.posts.has(id));
  if (!first) return;
  const marks = Map.groupBy(marksIn(move), ({ repo }) => move.persona(repo).agent);
  const others = store.column<string>('SELECT agent FROM mailboxes UNION SELECT agent FROM wake_marks');
  for (const agent of new Set([...marks.keys(), ...others])) {
    const own = marks.get(agent) ?? [];
    const hasInbox = own.some(({ kind }) => kind === 'inbox');
    carry(move, agent, own, posts, hasInbox ? first.seq - 1 : (posts.at(-1)?.seq ?? 0));
  }
}

function marksIn(move: Move): ReadMark[] {
  return [...move.source.rows('board_reads', 'last_read_at')].flatMap((row) => {
    const mark = row.maybe('reader_repo') && row.maybeTime('last_read_at') && readMarkOf(row);
    return mark && !mark.repo.includes('::') ? [mark] : [];
  });
}

function carry(move: Move, agent: string, marks: ReadMark[], posts: Arrived[], joined_seq: number): void {
  const { store } = move.context;
  const cursors = marks.filter(({ kind }) => kind === 'inbox');
  const siblings = findPersona(move.watched, agent).repos.map(addressOf);
  const handled = new Set(
    store.column<string>("SELECT signal_id FROM wake_marks WHERE agent = @agent AND mark = 'handled'", {
      agent,
    }),
  );
  const covers = ({ upTo }: ReadMark, { id }: Arrived) => (move.posts.get(id) ?? '~') <= upTo;
  const wasRead = (post: Arrived) => marks.some((mark) => mark.kind === 'bullpen' && covers(mark, post));

  function wasDelivered(post: Arrived): boolean {
    if (!move.posts.has(post.id)) return false;
    // Each of an agent's repos had an inbox of its own, which held only that repo's signals.
    const to = post.recipient && siblings.includes(post.recipient) ? post.recipient : null;
    const inboxes = to ? cursors.filter(({ repo }) => isSameName(move.repo(repo), to)) : cursors;
    if (inboxes.length > 0) return inboxes.some((cursor) => covers(cursor, post));
    // A new inbox had no backlog there. Here it still gets a signal that it has not seen in any way.
    return !isDirected(post) || wasRead(post) || handled.has(post.id);
  }

  store.write((tx) => {
    insertRow(tx, 'mailboxes', { agent, joined_seq, settled_seq: 0 });
    const box = store.get('SELECT * FROM mailboxes WHERE agent = @agent', { agent }) as Mailbox;
    const read = furthest(posts, box.read_seq ?? 0, wasRead) || box.read_seq;
    const settled = furthest(posts, box.settled_seq, wasDelivered);
    for (const post of posts)
      if (post.live && post.seq > settled && wasDelivered(post)) deliver(tx, { agent }, post.seq);
    if (read === box.read_seq && settled === box.settled_seq) return;
    const params = { agent, read, settled };
    tx.run('UPDATE mailboxes SET read_seq = @read, settled_seq = @settled WHERE agent = @agent', params);
    tx.run('DELETE FROM deliveries WHERE agent = @agent AND seq <= @settled', params);
    tx.changed('mailboxes', agent);
  });
}

/** The last covered post after `from` that no live, uncovered one comes before. */
function furthest(posts: readonly Arrived[], from: number, isCovered: (post: Arrived) => boolean): number {
  let mark = from;
  for (const post of posts) {
    if (post.seq <= from) continue;
    if (isCovered(post)) mark = post.seq;
    else if (post.live) break;
  }
  return mark;
}
