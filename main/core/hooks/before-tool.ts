import { readCall } from '../guards/call.ts';
import { committingIn } from '../guards/git-committing.ts';
import { recordReview } from '../guards/record.ts';
import { review } from '../guards/review.ts';
import type { Ruling } from '../guards/ruling.ts';
import { messageOf } from '../platform/errors.ts';
import { type HookAnswer, inject } from './answer.ts';
import { expectCommits } from './commits.ts';
import type { HookEvent } from './event.ts';
import { logFailure } from './failures.ts';
import { GUARDS } from './guards.ts';
import { MARK, type Visit } from './visit.ts';

/** Puts a tool call before the guards. One that none of them cares about starts nothing and writes nothing. */
export async function onBeforeTool(visit: Visit): Promise<HookAnswer | null> {
  const { context, event, session, marks } = visit;
  const [tool] = event.tools;
  if (!tool) return null;
  const cwd = event.cwd || session.cwd;
  const call = readCall(context, { tool: tool.name, input: tool.input, cwd, repo: session.repo });
  const markOf = (mark: string) => `${MARK.inContext}${event.agentId && `${event.agentId}:`}${mark}`;
  const reviewed = await review(GUARDS, call, session, (mark) => marks.get(markOf(mark)) > 0);
  for (const failure of reviewed.failures) logFailure(context, event.name, failure);
  try {
    if (reviewed.heard.length > 0)
      context.store.write(() => {
        for (const mark of reviewed.heard) marks.set(markOf(mark), 1);
      });
    recordReview(call, session, reviewed);
    if (reviewed.outcome !== 'deny') expectCommits(visit, committingIn(call));
  } catch (error) {
    // A busy store must not turn a denial into a pass.
    logFailure(context, event.name, messageOf(error));
    // An answer is another matter: with no mark, repeating the call would not get past it.
    if (reviewed.outcome === 'deny' && reviewed.denied.length === 0) return null;
  }
  return answerOf(event, reviewed);
}

function answerOf(event: HookEvent, { outcome, input, message }: Ruling): HookAnswer | null {
  if (outcome === 'pass') return inject(event, message);
  return {
    hookSpecificOutput: {
      hookEventName: event.name,
      ...(outcome !== 'rewrite' && { permissionDecision: outcome, permissionDecisionReason: message }),
      ...(input && { updatedInput: input, additionalContext: message }),
    },
  };
}
