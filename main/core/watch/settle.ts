import { personaOf } from '../agents/personas.ts';
import { findSession, isLive, touchSession } from '../agents/sessions.ts';
import type { Limits } from '../agents/watch-limits.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { maskSecrets } from '../platform/secrets.ts';
import { plural, preview, shellWord } from '../platform/text.ts';
import { BY_PERSONA, personaParams } from '../team/post.ts';
import { say } from '../team/say.ts';
import { spentQuota } from '../usage/quota.ts';
import { type Attempt, findAttempt, type Stop, updateAttempt } from './attempts.ts';
import { otherHolders } from './holders.ts';
import { freeLeases } from './leases.ts';
import { answersSince, failuresOf, type Mark, markSignal, wakeSignals } from './signals.ts';
import { writeState } from './state.ts';

export interface Ending {
  cause: 'finished' | 'deadline' | 'unstarted' | Stop;
  detail?: string | null;
  exit_status?: string;
}

/** For each way of ending: the attempt's last state, and what becomes of its signals. */
const FATES: Record<Ending['cause'], { state: Attempt['state']; mark: Mark; failed?: true }> = {
  finished: { state: 'done', mark: 'handled' },
  errored: { state: 'failed', mark: 'retry', failed: true },
  deadline: { state: 'timeout', mark: 'retry', failed: true },
  limited: { state: 'abandoned', mark: 'retry' },
  displaced: { state: 'abandoned', mark: 'retry' },
  unstarted: { state: 'abandoned', mark: 'retry' },
  stopped: { state: 'abandoned', mark: 'dismissed' },
};

/** A window this full is the one that an agent has run into, whatever the last sample's few missing points. */
const NEARLY_SPENT = 90;
const DETAIL_LENGTH = 400;

/** Ends a wake in the store, once, after its agent's process is gone. With `from`, only a wake in that state. */
export function settle(
  core: Core,
  id: string,
  ending: Ending,
  limits: Limits,
  from?: Attempt['state'],
): void {
  const { cause, exit_status = null } = ending;
  const { state, mark, failed } = FATES[cause];
  const detail = ending.detail ? preview(maskSecrets(ending.detail).text, DETAIL_LENGTH) : null;
  core.store.write(() => {
    const attempt = findAttempt(core, id);
    if (!attempt) return;
    const fields = { state, exit_status, detail, dialog: null, console: null, ended_at: stamp(core.clock()) };
    if (!updateAttempt(core, id, { ...fields, outcome: outcomeOf(core, attempt, cause) }, from)) return;
    freeLeases(core, id);
    const session = attempt.session_id && findSession(core, attempt.session_id);
    // A person may have resumed that very session, in a process of their own.
    if (session && !(session.pid && isLive(session, core.clock()))) touchSession(core, session, 'ended');
    // Its signals are the other machine's now, and so is what becomes of them.
    if (cause === 'displaced' && otherHolders(core).some(({ agent }) => agent === attempt.agent)) return;

    for (const signal of attempt.signal_ids) {
      const isLastTry = failed && failuresOf(core, attempt.agent, signal) >= limits.max_redelivery_attempts;
      markSignal(core, attempt.agent, signal, isLastTry ? 'given-up' : mark, failed);
    }
    // Its hooks may have handed it these, and what it read went with it.
    // In a cluster their times are another clock's, and all that were read before it have a mark.
    const since = attempt.host ? '' : attempt.created_at;
    if (mark === 'retry')
      for (const answer of answersSince(core, personaOf(core, attempt.agent), since))
        markSignal(core, attempt.agent, answer, 'retry');
    if (failed) tellOfGivingUp(core, attempt, detail);
    if (cause === 'limited') {
      const reset = spentQuota(core, NEARLY_SPENT)?.resets_at;
      writeState(core, 'limited_until', reset ?? stamp(core.clock(), limits.usage_limit_retry_secs * 1000));
    }
  });
}

function outcomeOf(core: Core, { agent, created_at }: Attempt, cause: Ending['cause']): Attempt['outcome'] {
  if (cause !== 'finished') return cause === 'deadline' ? 'errored' : cause;
  const wrote = core.store.number(
    `SELECT 1 FROM reflections r WHERE ${BY_PERSONA} AND r.created_at >= @created_at
       AND r.origin = (SELECT id FROM origin) LIMIT 1`,
    { ...personaParams(personaOf(core, agent)), created_at },
  );
  return wrote ? 'productive' : 'unproductive';
}

/** Only of signals that still wait: an agent may well have replied before it failed. */
function tellOfGivingUp(core: Core, { agent, signal_ids }: Attempt, detail: string | null): void {
  const lost = wakeSignals(core, personaOf(core, agent)).filter(
    ({ id, mark }) => mark === 'given-up' && signal_ids.includes(id),
  );
  if (!lost[0]) return;
  say(
    core,
    [
      `redelivery ABANDONED: ${agent} could not be woken in ${plural(lost[0].failures, 'attempt')}. ${detail ?? ''}`,
      `These wait for its next session, or for \`legion watch wake ${shellWord(agent)}\`:`,
      ...lost.map(({ id, from, verb }) => `- ${verb} from ${from} (id: ${id})`),
    ].join('\n'),
  );
}
