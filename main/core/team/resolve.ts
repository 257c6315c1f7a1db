import { OPERATOR } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import { requireOperator } from '../audit/record.ts';
import { linkDecision } from '../memory/decisions.ts';
import { requireReflection } from '../memory/reflection.ts';
import type { Context, Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { insertFact } from '../store/facts.ts';
import { isBy } from './asks.ts';
import { findPost, type Post, selectPosts } from './post.ts';
import type { ResolveInput } from './schemas.ts';

export function requirePost(core: Core, given: string): Post {
  const { id } = requireReflection(core, given);
  const post = findPost(core, id);
  if (post) return post;
  throw new LegionError(
    'Refused',
    `${id} is a private reflection, not a post. \`legion bullpen\` shows the ids of posts.`,
  );
}

export function postsOfThread(core: Core, { thread_id }: Pick<Post, 'thread_id'>): Post[] {
  return selectPosts(core, 'WHERE p.thread_id = @thread_id ORDER BY p.seq', { thread_id });
}

/** Resolves a post and the replies under it, for the whole team. A later reply shows again. */
export function resolve(
  context: Context,
  input: ResolveInput,
): { id: string; resolved: number; reflection: string | null } {
  const target = requirePost(context, input.id);
  const reflection = input.reflection === undefined ? null : requireReflection(context, input.reflection).id;
  const { actor } = context;
  const caller = actor.kind === 'agent' && actor.name ? personaOf(context, actor.name) : null;
  // An agent may withdraw its own question. Another's stays in front of the operator.
  const isOperators = (post: Post) =>
    post.unanswered && post.recipient === OPERATOR && !(caller && isBy(post, caller));
  if (unresolvedUnder(context, target).some(isOperators))
    requireOperator(context, 'resolve-ask', "resolve another agent's ask to the operator");

  return context.store.write(() => {
    if (reflection && reflection !== target.id) linkDecision(context, target.id, reflection);
    const posts = unresolvedUnder(context, target);
    for (const { id } of posts) insertFact(context, 'resolutions', { post_id: id });
    return { id: target.id, resolved: posts.length, reflection };
  });
}

function unresolvedUnder(core: Core, target: Post): Post[] {
  const covered = new Set([target.id]);
  const thread = postsOfThread(core, target);
  for (const { id, parent_id } of thread) if (covered.has(parent_id ?? '')) covered.add(id);
  return thread.filter(({ id, resolved }) => covered.has(id) && !resolved);
}
