import { isSameName } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import { resolveRepo } from '../agents/repos.ts';
import { liveSessions, openSession, type Session, touchSession } from '../agents/sessions.ts';
import { requireOperator } from '../audit/record.ts';
import type { Context, Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { isRunning } from '../platform/spawn.ts';
import { wholeId } from '../store/by-prefix.ts';
import { type Attempt, findAttempt, liveAttempts, stopAttempt, updateAttempt } from './attempts.ts';
import type { SessionEndInput, SessionStartInput } from './schemas.ts';

// What sessions tell the wakes: through hooks, or through `watch session-start` and `session-end`.

export const ATTEMPTS = { table: 'wake_attempts', noun: 'wake', listing: 'legion watch history' };

/** The wake that started this process or one above it. */
function inheritedWake(core: Core): Attempt | undefined {
  const id = core.config.env.LEGION_WAKE_ATTEMPT_ID;
  return id ? findAttempt(core, id) : undefined;
}

/** A woken session is tied to its wake. Any other is a person's, and a woken agent in its repo stands down. */
export function noteSessionStart(core: Core, session: Session, source = 'startup'): void {
  const wake = inheritedWake(core);
  if (wake) {
    // A client that the agent itself starts inherits the variable, and must not end the wake with its turn.
    if (wake.session_id === null || source === 'clear')
      updateAttempt(core, wake.id, { session_id: session.id });
    return;
  }
  const detail = 'A person opened a session in its repo.';
  for (const attempt of liveAttempts(core))
    if (isSameName(attempt.repo, session.repo)) stopAttempt(core, attempt, 'displaced', detail);
}

function wakeOf(core: Core, sessionId: string): Attempt | undefined {
  const wake = inheritedWake(core);
  return wake?.session_id === sessionId ? wake : undefined;
}

export function noteTurn(core: Core, sessionId: string, turn: Attempt['turn']): void {
  const wake = wakeOf(core, sessionId);
  // A turn that opens after an API error is the operator's retry.
  const isRetry = wake?.stop === 'errored' || wake?.stop === 'limited';
  if (wake && (wake.turn !== turn || isRetry))
    updateAttempt(core, wake.id, { turn, ...(isRetry && { stop: null, detail: null }) });
}

/** After an API error an interactive client sits at its prompt, so the wake has to be ended for it. */
export function noteApiError(core: Core, sessionId: string, error: string, message: string): void {
  const wake = wakeOf(core, sessionId);
  if (wake && !wake.stop)
    updateAttempt(core, wake.id, {
      stop: error === 'rate_limit' ? 'limited' : 'errored',
      detail: message || error,
    });
}

const HAND_MADE = 'pid-';

/** These reports end a wake or keep one off, which for another agent is the operator's to do. */
function requireOwn(context: Context, name: string): void {
  const { actor } = context;
  const isOwn =
    actor.kind === 'agent' &&
    actor.name !== null &&
    personaOf(context, actor.name).agent === personaOf(context, name).agent;
  if (!isOwn) requireOperator(context, 'report-session', "report on another agent's session");
}

/** Stands in for the SessionStart hook, for a client that has none. */
export function startSessionByHand(
  context: Context,
  input: SessionStartInput,
): Pick<Session, 'id' | 'repo' | 'pid'> {
  const repo = resolveRepo(context, input.repo);
  requireOwn(context, repo);
  const pid = input.pid ?? process.ppid;
  if (!isRunning(pid))
    throw new LegionError('InvalidInput', `No process has the pid ${pid}. Give the pid of the open session.`);
  const id = `${HAND_MADE}${pid}-${repo}`;
  context.store.write(() =>
    noteSessionStart(
      context,
      openSession(context, { id, repo, cwd: context.config.cwd ?? '', branch: null, pid }),
    ),
  );
  return { id, repo, pid };
}

/** Reports that a wake's turn is over, or closes what `startSessionByHand` opened. Gives the ids it ended. */
export function endSessionByHand(context: Context, input: SessionEndInput): string[] {
  const given = input['attempt-id'] ?? (input.repo ? undefined : context.config.env.LEGION_WAKE_ATTEMPT_ID);
  if (given) {
    const id = wholeId(context.store, ATTEMPTS, given);
    requireOwn(context, findAttempt(context, id)?.agent ?? '');
    return updateAttempt(context, id, { turn: 'over' }) ? [id] : [];
  }
  const repo = resolveRepo(context, input.repo);
  requireOwn(context, repo);
  const sessions = liveSessions(context).filter((one) => one.repo === repo && one.id.startsWith(HAND_MADE));
  for (const session of sessions) touchSession(context, session, 'ended');
  return sessions.map(({ id }) => id);
}
