import { addressOf, OPERATOR } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import type { Approval } from '../approvals/approval.ts';
import { draftOf } from '../memory/draft.ts';
import type { Context, Core } from '../operation/context.ts';
import { preview } from '../platform/text.ts';
import { pendingAsks, retireAsks } from '../team/asks.ts';
import { publish } from '../team/publish.ts';
import { NO_REPLY } from '../team/reply.ts';
import { composeSignal } from '../team/signal-text.ts';

/** A verb that asks for a reply, so that it wakes its agent and holds the turn until the agent has acted. */
const VERB = 'decision';

const issueOf = (repo: string, number: number) => `${repo}#${number}`;

/** Tells the issue's agent what the operator decided. It answers none of that agent's own asks. */
export function signalDecision(
  context: Context,
  { repo, number, criterion, state, reason }: Approval,
  next: string,
): void {
  const text = composeSignal({
    to: addressOf(repo),
    verb: VERB,
    status: state,
    details: { issue: issueOf(repo, number) },
    note: [
      `The operator ${state} "${preview(criterion, 200)}" on #${number}.`,
      reason && `Reason: ${reason}`,
      next,
    ]
      .filter(Boolean)
      .join('\n'),
  });
  publish(context, draftOf(context, { text }), { repo: OPERATOR, reply: NO_REPLY });
}

/** To verify again, or to close, is the reply that a decision asks for. */
export function retireDecisionSignals(core: Core, repo: string, number: number): void {
  const persona = personaOf(core, repo);
  const asks = pendingAsks(core, persona, { directed: true }).filter(
    (ask) => ask.repo === OPERATOR && ask.verb === VERB && ask.details.issue === issueOf(repo, number),
  );
  retireAsks(core, persona, asks, null);
}
