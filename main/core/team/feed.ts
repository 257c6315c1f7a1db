import { isSameName, WATCH } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import { actAs, canonicalRepo } from '../agents/repos.ts';
import type { Context } from '../operation/context.ts';
import { markSeen, readMark } from './bullpen.ts';
import { LIVE, newestPostSeq, type Post, selectPosts } from './post.ts';
import type { FeedInput } from './schemas.ts';

const KINDS = { all: 'true', signals: "p.kind != 'musing'", musings: "p.kind = 'musing'" };

/** Live posts, newest first. Unlike the bullpen it needs no reader, and marks nothing unless it is given one. */
export function feed(context: Context, input: FeedInput): Post[] {
  const { repo = null, filter, unread_for, limit } = input;
  const where = `WHERE ${LIVE} AND ${KINDS[filter]} AND (@repo IS NULL OR r.repo = @repo)`;
  const params = { repo: repo && authorOf(context, repo), limit };
  if (unread_for === undefined)
    return selectPosts(context, `${where} ORDER BY +p.seq DESC LIMIT @limit`, params);

  const reader = actAs(context, unread_for);
  // One transaction, so that two readers never get the same post. A backlog is taken from its
  // oldest end, or the mark would pass over what did not fit.
  return context.store.write(() => {
    const mark = readMark(context, personaOf(context, reader));
    const clauses = `${where} AND +p.seq > @mark ORDER BY +p.seq LIMIT @limit`;
    const posts = selectPosts(context, clauses, { ...params, mark });
    markSeen(context, reader, posts[limit - 1]?.seq ?? newestPostSeq(context));
    return posts.reverse();
  });
}

/** Nobody may write under Legion's own name, but its posts can be asked for. */
function authorOf(context: Context, name: string): string {
  return isSameName(name, WATCH) ? WATCH : canonicalRepo(context, name);
}
