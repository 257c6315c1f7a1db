import { OPERATOR } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import type { Context } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { cut } from '../platform/text.ts';
import {
  BY_PERSONA,
  countPosts,
  LIVE,
  POSTS,
  type Post,
  personaParams,
  selectPosts,
  TO_PERSONA,
  UNANSWERED,
} from './post.ts';
import { postsOfThread, requirePost } from './resolve.ts';
import type { ChatInput, ThreadInput, ThreadsInput } from './schemas.ts';

// The bullpen as the window reads it. None of this moves a read mark.

export interface Thread {
  id: string;
  /** With its text cut to a preview, as is `last`. */
  first: Post;
  last: Post;
  count: number;
  /** Whether it holds an unanswered ask to the operator. */
  needs_operator: boolean;
  /** Whether an agent has written in it since the operator's read mark. */
  unread: boolean;
}

const PREVIEW = 400;
const NEEDS_OPERATOR = `p.recipient = '${OPERATOR}' AND ${UNANSWERED}`;
const UNREAD = `+p.seq > coalesce((SELECT read_seq FROM mailboxes WHERE agent = '${OPERATOR}'), 0)
  AND r.repo != '${OPERATOR}' AND ${LIVE}`;
const FILTERS = {
  all: 'true',
  signals: "p.kind != 'musing'",
  musings: "p.kind = 'musing'",
  'needs-operator': NEEDS_OPERATOR,
};

/** Threads, the most recently active first. `more` says whether a larger `limit` would bring more. */
export function threads(
  context: Context,
  { filter, history, limit }: ThreadsInput,
): { threads: Thread[]; more: boolean } {
  const ids = context.store.column<string>(
    `SELECT p.thread_id FROM ${POSTS} WHERE ${history ? 'true' : LIVE} AND ${FILTERS[filter]}
     GROUP BY +p.thread_id ORDER BY max(p.seq) DESC LIMIT @limit + 1`,
    { now: stamp(context.clock()), limit },
  );
  const summaries = ids.slice(0, limit).flatMap((id) => {
    const end = (order: string) =>
      selectPosts(context, `WHERE p.thread_id = @id ORDER BY p.seq ${order} LIMIT 1`, { id }).map((post) => ({
        ...post,
        text: cut(post.text, PREVIEW),
      }))[0];
    const [first, last] = [end('ASC'), end('DESC')];
    const count = (test: string) => countPosts(context, `p.thread_id = @id AND ${test}`, { id });
    const marks = { needs_operator: count(`+${NEEDS_OPERATOR}`) > 0, unread: count(UNREAD) > 0 };
    return first && last ? [{ id, first, last, count: count('true'), ...marks }] : [];
  });
  return { threads: summaries, more: ids.length > limit };
}

/** The posts that are new to the operator, whose own are not. */
export function unreadByOperator(context: Context): number {
  return countPosts(context, UNREAD);
}

/** The whole thread that a post is in, oldest first. */
export function thread(context: Context, { id }: ThreadInput): Post[] {
  const [first] = selectPosts(context, 'WHERE p.thread_id = @id LIMIT 1', { id });
  return postsOfThread(context, first ?? requirePost(context, id));
}

/** The last of what the operator and one agent have said to each other, oldest first. */
export function chat(context: Context, { agent, limit }: ChatInput): { posts: Post[]; more: boolean } {
  const posts = selectPosts(
    context,
    `WHERE (p.recipient = '${OPERATOR}' AND ${BY_PERSONA}) OR (${TO_PERSONA} AND r.repo = '${OPERATOR}')
     ORDER BY +p.seq DESC LIMIT @limit + 1`,
    { ...personaParams(personaOf(context, agent)), limit },
  );
  return { posts: posts.slice(0, limit).reverse(), more: posts.length > limit };
}
