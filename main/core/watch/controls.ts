import { personaOf, teamRepos } from '../agents/personas.ts';
import { recordAudit, requireOperator } from '../audit/record.ts';
import type { Context } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { LegionError } from '../platform/errors.ts';
import { cut } from '../platform/text.ts';
import { liveAttempts, stopAttempt } from './attempts.ts';
import { refuseInDemo } from './daemon.ts';
import { decide } from './decide.ts';
import type { Hold } from './holds.ts';
import { dropRequest } from './requests.ts';
import type { AgentInput } from './schemas.ts';
import { markSignal } from './signals.ts';
import { type Pause, readState, writeState } from './state.ts';
import { currentVerdicts } from './status.ts';

// The operator's switches. Anyone may hold wakes back; only the operator may let them go.

function audit(context: Context, action: string, target: string, details?: Record<string, unknown>): void {
  const entry = { agent: target, action, targetType: 'wake', targetRef: target, outcome: 'success' as const };
  recordAudit(context, { ...entry, ...(details && { details }) });
}

export function pauseWakes(context: Context, by: Pause['by'] = context.actor.kind): Pause {
  return context.store.write(() => {
    for (const agent of context.store.column<string>('SELECT agent FROM wake_requests'))
      dropRequest(context, agent);
    const earlier = readState(context, 'pause');
    if (earlier) return earlier;
    const pause: Pause = { since: stamp(context.clock()), by };
    writeState(context, 'pause', pause);
    audit(context, 'pause-wakes', 'all', { by });
    return pause;
  });
}

/** It also ends the wait after a usage limit, which the operator may know to be over. */
export function resumeWakes(context: Context): { resumed: boolean } {
  requireOperator(context, 'resume-wakes', 'resume wakes');
  return context.store.write(() => {
    const isLimited = (readState(context, 'limited_until') ?? '') > stamp(context.clock());
    writeState(context, 'limited_until', null);
    const resumed = writeState(context, 'pause', null) || isLimited;
    if (resumed) audit(context, 'resume-wakes', 'all');
    return { resumed };
  });
}

function factsOf(context: Context, name: string) {
  const { agent } = personaOf(context, name, teamRepos(context).owned);
  const { world, verdicts } = currentVerdicts(context);
  const facts = world.agents.find((one) => one.agent === agent);
  if (!facts)
    throw new LegionError(
      'NotFound',
      `No agent is known as "${cut(name, 100)}". \`legion watch list\` shows them.`,
    );
  return { agent, world, facts, waiting: verdicts.find((one) => one.agent === agent)?.waiting ?? [] };
}

export interface Requested {
  agent: string;
  /** `queued` waits for a place under the cap. */
  action: 'spawn' | 'nudge' | 'queued';
}

/** What a request would come to now. It throws when the agent cannot be woken. */
export function checkWakeable(context: Context, name: string) {
  const { agent, world, facts, waiting } = factsOf(context, name);
  const step = decide({ ...world, agents: [{ ...facts, requested: true }] })[0]?.step;
  const held = step?.do === 'wait' ? step.hold : null;
  if (held && held.code !== 'cap') {
    const reason = held.code === 'awake' ? 'It is awake already' : held.reason;
    throw new LegionError('Refused', `${agent} cannot be woken${facts.sharing ? ' here' : ''}. ${reason}.`);
  }
  return { agent, step, waiting };
}

/** Wakes an agent now, past every hold but the cap, with all that waits for it. */
export function requestWake(context: Context, input: AgentInput): Requested {
  requireOperator(context, 'start-wake', 'start a wake by hand');
  refuseInDemo(context.config);
  return context.store.write((tx) => {
    const { agent, step, waiting } = checkWakeable(context, input.agent);
    tx.run('INSERT OR IGNORE INTO wake_requests VALUES (@agent, @now)', {
      agent,
      now: stamp(context.clock()),
    });
    tx.changed('wake_requests', agent);
    const passed = [...new Set(waiting.flatMap(({ hold }) => hold?.code ?? []))];
    audit(context, 'start-wake', agent, passed.length > 0 ? { passed } : undefined);
    return { agent, action: step && step.do !== 'wait' ? step.do : 'queued' };
  });
}

/** Ends a woken agent. It never touches a session that a person opened. */
export function stopWake(context: Context, input: AgentInput): { agent: string; stopped: boolean } {
  requireOperator(context, 'stop-wake', 'stop a woken agent');
  const { agent } = personaOf(context, input.agent);
  return context.store.write(() => {
    const attempt = liveAttempts(context).find((one) => one.agent === agent);
    if (attempt) stopAttempt(context, attempt, 'stopped', 'The operator stopped it.');
    const stopped = dropRequest(context, agent) || attempt !== undefined;
    if (stopped) audit(context, 'stop-wake', agent);
    return { agent, stopped };
  });
}

const SETTLED: readonly Hold['code'][] = ['carried', 'unanswered', 'dismissed'];

/** Calls off the wake for what waits now. The asks stay pending, for the agent's next session. */
export function dismissWake(context: Context, input: AgentInput): { agent: string; dismissed: number } {
  requireOperator(context, 'dismiss-wake', 'call off a wake');
  return context.store.write(() => {
    const { agent, waiting } = factsOf(context, input.agent);
    const signals = waiting.filter(({ hold }) => !hold || !SETTLED.includes(hold.code));
    for (const { id } of signals) markSignal(context, agent, id, 'dismissed');
    if (dropRequest(context, agent) || signals.length > 0)
      audit(context, 'dismiss-wake', agent, { signals: signals.length });
    return { agent, dismissed: signals.length };
  });
}
