import { linkDecision } from '../memory/decisions.ts';
import { requireReflection } from '../memory/reflection.ts';
import type { Context, Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { insertFact } from '../store/facts.ts';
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
  return context.store.write(() => {
    const target = requirePost(context, input.id);
    const reflection =
      input.reflection === undefined ? null : requireReflection(context, input.reflection).id;
    if (reflection && reflection !== target.id) linkDecision(context, target.id, reflection);

    const covered = new Set([target.id]);
    let resolved = 0;
    for (const post of postsOfThread(context, target)) {
      if (post.id !== target.id && !covered.has(post.parent_id ?? '')) continue;
      covered.add(post.id);
      if (post.resolved) continue;
      insertFact(context, 'resolutions', { post_id: post.id });
      resolved++;
    }
    return { id: target.id, resolved, reflection };
  });
}
