import { type Persona, personaOf } from '../agents/personas.ts';
import { actAs, resolveMember } from '../agents/repos.ts';
import { archive } from '../memory/curate.ts';
import { CHECKPOINT } from '../memory/reflection.ts';
import type { Context, Core } from '../operation/context.ts';
import { dateRange, inRange } from '../platform/dates.ts';
import { LegionError } from '../platform/errors.ts';
import { hasReached, openMailbox } from './mail.ts';
import {
  countPosts,
  isDirected,
  LIVE,
  newestPostSeq,
  type Post,
  RESOLVED,
  selectPosts,
  UNANSWERED,
  UNEXPIRED,
} from './post.ts';
import type { BullpenInput, RepoInput } from './schemas.ts';
import { pendingTasks, type Task } from './tasks.ts';

/** The bullpen, newest first. Reading it marks every post as seen for that repo's agent. */
export function bullpen(context: Context, input: BullpenInput): { posts: Post[]; tasks: Task[] } {
  if (input.signals && input.musings)
    throw new LegionError('Usage', '--signals cannot be combined with --musings.');
  const range = dateRange(input, context.clock());
  const repo = input.archived ? null : actAs(context, input.repo);
  const tests = input.archived
    ? ['r.archived_at IS NOT NULL']
    : [
        'r.archived_at IS NULL',
        inRange('r.created_at'),
        ...(input['include-stale'] ? [] : [UNEXPIRED]),
        ...(input['include-resolved'] ? [] : [`NOT ${RESOLVED}`]),
      ];
  if (input.signals) tests.push("p.kind != 'musing'");
  if (input.musings) tests.push("p.kind = 'musing'");

  // Taken first, so that a post which lands during the read stays unread.
  const seen = newestPostSeq(context);
  const posts = selectPosts(context, `WHERE ${tests.join(' AND ')} ORDER BY +p.seq DESC LIMIT @limit`, {
    ...range,
    limit: input.limit ?? -1,
  });
  try {
    if (repo) markSeen(context, repo, seen);
  } catch (error) {
    if (!(error instanceof LegionError && error.code.startsWith('Store'))) throw error;
    context.notice(`The posts were not marked as read. ${error.message}`);
  }
  return {
    posts,
    tasks: repo && !input.signals && !input.musings ? pendingTasks(context, personaOf(context, repo)) : [],
  };
}

export function markRead(context: Context, input: RepoInput): void {
  markSeen(context, actAs(context, input.repo), newestPostSeq(context));
}

export function markSeen(context: Context, repo: string, seq: number): void {
  const persona = personaOf(context, repo);
  context.store.write((tx) => {
    openMailbox(context, persona);
    const sql = 'UPDATE mailboxes SET read_seq = @seq WHERE agent = @agent AND coalesce(read_seq, -1) < @seq';
    if (tx.run(sql, { seq, agent: persona.agent }).changes) tx.changed('mailboxes', persona.agent);
  });
}

export function readMark({ store }: Core, { agent }: Persona): number {
  return store.number('SELECT read_seq FROM mailboxes WHERE agent = @agent', { agent });
}

/** Live posts after the read mark, the reader's own included. */
export function countUnread(core: Core, persona: Persona): number {
  return countPosts(core, `+p.seq > @mark AND ${LIVE}`, { mark: readMark(core, persona) });
}

export function unread(context: Context, input: RepoInput): { unread: number; tasks: number } {
  const persona = personaOf(context, resolveMember(context, input.repo));
  return { unread: countUnread(context, persona), tasks: pendingTasks(context, persona).length };
}

const ARCHIVE_BATCH = 200;

/** Archives what every reader has seen, except what is still in use: open asks, unread mail, checkpoints and doctrine. */
export function archiveSeen(context: Context): { archived: number } {
  const mark = context.store.number('SELECT min(read_seq) FROM mailboxes');
  let archived = 0;
  for (let after = 0; ; ) {
    const batch = context.store.write(() => {
      const posts = selectPosts(
        context,
        `WHERE p.seq > @after AND p.seq <= @mark AND r.archived_at IS NULL AND p.expires_at IS NOT NULL
           AND r.domain IS NOT '${CHECKPOINT}' AND NOT (${UNANSWERED}) ORDER BY p.seq LIMIT ${ARCHIVE_BATCH}`,
        { after, mark },
      );
      const seen = posts.filter((post) => !isDirected(post) || hasReached(context, post));
      for (const post of seen) archive(context, post);
      archived += seen.length;
      return posts;
    });
    const last = batch.at(-1);
    if (!last) return { archived };
    after = last.seq;
  }
}
