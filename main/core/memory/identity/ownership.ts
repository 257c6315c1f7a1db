import { isSameName } from '../../agents/names.ts';
import { personaOf } from '../../agents/personas.ts';
import { callersRepo, guardOperator } from '../../agents/repos.ts';
import { requireOperator } from '../../audit/record.ts';
import type { Context, Core } from '../../operation/context.ts';
import type { Draft } from '../draft.ts';
import { findReflection, IDENTITY } from '../reflection.ts';

/** Lets the operator and the repo's own agent pass. Call it before the transaction, as it audits a refusal. */
export function guardIdentity(context: Context, repo: string, action: string): void {
  guardOperator(context, repo);
  if (ownsIdentity(context, repo)) return;
  requireOperator(context, action, `change the identity of another agent (${repo})`, {
    agent: repo,
    targetType: 'identity',
    targetRef: repo,
  });
}

export function ownsIdentity(context: Context, repo: string): boolean {
  const { actor } = context;
  if (actor.kind === 'operator') return true;
  const caller = actor.name ?? callersRepo(context);
  return !!caller && isSameName(personaOf(context, caller).agent, personaOf(context, repo).agent);
}

type Place = Pick<Draft, 'domain' | 'parentId'>;

/** Whether a note of `repo` is part of its identity. Sessions get all that hangs under the root, in any domain. */
export function isInIdentity(core: Core, repo: string, { domain, parentId }: Place): boolean {
  if (domain === IDENTITY) return true;
  // A set, because a store edited by hand may have a cycle.
  const above = new Set(parentId ? [parentId] : []);
  for (const id of above) {
    const link = findReflection(core, id);
    if (link?.domain === IDENTITY && isSameName(link.repo, repo)) return true;
    if (link?.parent_id) above.add(link.parent_id);
  }
  return false;
}

/** As `guardIdentity`, for a note that may or may not be part of the identity. */
export function guardIdentityNote(context: Context, repo: string, place: Place): void {
  if (isInIdentity(context, repo, place)) guardIdentity(context, repo, 'change-identity');
}
