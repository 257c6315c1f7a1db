import { isSameName } from '../../agents/names.ts';
import { personaOf } from '../../agents/personas.ts';
import { callersRepo, guardOperator } from '../../agents/repos.ts';
import { requireOperator } from '../../audit/record.ts';
import type { Context } from '../../operation/context.ts';

/** Lets the operator and the repo's own agent pass. Call it before the transaction, as it audits a refusal. */
export function guardIdentity(context: Context, repo: string, action: string): void {
  const { actor } = context;
  if (actor.kind === 'operator') return;
  guardOperator(context, repo);
  const caller = actor.name ?? callersRepo(context);
  if (caller && isSameName(personaOf(context, caller).agent, personaOf(context, repo).agent)) return;
  requireOperator(context, action, `change the identity of another agent (${repo})`, {
    agent: repo,
    targetType: 'identity',
    targetRef: repo,
  });
}
