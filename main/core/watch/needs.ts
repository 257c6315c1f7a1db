import type { Core } from '../operation/context.ts';
import { liveAttempts, selectAttempts } from './attempts.ts';
import type { Verdict } from './decide.ts';
import { currentVerdicts } from './status.ts';

/** A wake that goes no further without the operator. An agent has at most one. */
export interface HeldWake {
  id: string;
  agent: string;
  why: 'dialog' | 'chain' | 'given-up' | 'unfit' | 'cost' | 'manual' | 'offline' | 'stranded';
  created_at: string;
  reason: string;
  /** The wake that is at a dialog, or the last that failed. */
  attempt_id: string | null;
  signals: Verdict['waiting'];
}

export const HELD_WAKE_PREFIX = 'wake-';
const FOR_THE_OPERATOR = ['chain', 'given-up', 'unfit', 'cost', 'manual', 'offline', 'stranded'] as const;

export function heldWakes(core: Core): HeldWake[] {
  const attempts = liveAttempts(core);
  return currentVerdicts(core).verdicts.flatMap(({ agent, waiting }): HeldWake[] => {
    const common = { id: HELD_WAKE_PREFIX + agent, agent };
    const live = attempts.find((one) => one.agent === agent);
    if (live) {
      const { id: attempt_id, dialog: reason, created_at } = live;
      if (reason) return [{ ...common, why: 'dialog', created_at, reason, attempt_id, signals: waiting }];
      // One that only waits for its background tasks has to be nudged.
      if (!waiting.some(({ hold }) => hold?.code === 'manual')) return [];
    }
    const why = FOR_THE_OPERATOR.find((code) => waiting.some(({ hold }) => hold?.code === code));
    const signals = waiting.filter(({ hold }) => hold?.code === why);
    const [first] = signals;
    if (!why || !first?.hold) return [];
    const [failed] =
      why === 'given-up'
        ? selectAttempts(core, "WHERE agent = @agent AND outcome = 'errored' ORDER BY seq DESC LIMIT 1", {
            agent,
          })
        : [];
    const reason = [`${first.hold.reason}.`, failed?.detail].filter(Boolean).join(' ');
    return [
      { ...common, why, created_at: first.created_at, reason, attempt_id: failed?.id ?? null, signals },
    ];
  });
}
