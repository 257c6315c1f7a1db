import { registerRepo } from '../agents/checkouts.ts';
import { findSession } from '../agents/sessions.ts';
import { type Context, sessionIdOf } from '../operation/context.ts';
import { currentBranch } from '../platform/git.ts';
import { insertFact, tick } from '../store/facts.ts';
import type { Draft } from './draft.ts';
import { IDENTITY, type Reflection } from './reflection.ts';
import { keepingOneIdentity } from './roots.ts';
import { indexReflection } from './search-index.ts';

export interface Placement {
  repo: string;
  audience: Reflection['audience'];
  branch?: string | null;
  /** In place of a random one. */
  id?: string | undefined;
}

/** The one way in: every reflection, post and checkpoint is stored and indexed here. */
export function insertReflection(
  context: Context,
  draft: Draft,
  placement: Placement,
): { id: string; seq: number } {
  const { repo, audience, branch = null } = placement;
  const insert = () =>
    context.store.write((tx) => {
      const stamped = tick(context);
      const row = {
        repo,
        audience,
        branch,
        text: draft.text,
        domain: draft.domain,
        tags: draft.tags.join(','),
        parent_id: draft.parentId,
        session_id: sessionIdOf(context),
      };
      const { id, seq } = insertFact(context, 'reflections', row, {
        ...stamped,
        id: placement.id ?? stamped.id,
      });
      indexReflection(tx, { ...draft, seq, repo, archived_at: null });
      registerRepo(context, repo);
      return { id, seq };
    });
  return draft.domain === IDENTITY ? keepingOneIdentity(context, repo, insert) : insert();
}

/** The branch that the caller is on. It runs git, so call it before the transaction. */
export function callersBranch(context: Context): string | null {
  const sessionId = sessionIdOf(context);
  const folder = context.config.cwd ?? (sessionId && findSession(context, sessionId)?.cwd);
  return folder ? currentBranch(context.config.env, folder) : null;
}
