import type { Core } from '../operation/context.ts';
import { DAY, stamp } from '../platform/clock.ts';
import { chanceOfAtMost, sum } from './statistics.ts';

/** An agent is judged on its recent claims, so that one that has mended its ways stops hearing of them. */
const RECENT = { claims: 200, days: 90 };
const ENOUGH_CLAIMS = 20;
/** A gap that is real but smaller is not worth an agent's attention. */
const LEAST_GAP = 0.1;
/** Strict, because the test is made again at every session. */
const SIGNIFICANCE = 0.01;

export interface Case {
  confidence: number;
  correctness: number;
}

export interface Bias {
  claims: number;
  /** Means. */
  claimed: number;
  actual: number;
  /** `none`: no gap that chance does not explain, or none that matters. */
  finding: 'too-few' | 'none' | 'over-confident' | 'under-confident';
}

/** Tests whether an agent whose every confidence was true would be right this seldom, or this often. */
export function biasOf(cases: readonly Case[]): Bias {
  const claims = cases.length;
  const confidences = cases.map(({ confidence }) => confidence);
  const right = sum(cases.map(({ correctness }) => correctness));
  const [claimed, actual] = [sum(confidences) / (claims || 1), right / (claims || 1)];
  const means = { claims, claimed, actual };
  if (claims < ENOUGH_CLAIMS) return { ...means, finding: 'too-few' };
  if (Math.abs(claimed - actual) < LEAST_GAP - 1e-9) return { ...means, finding: 'none' };

  // Part marks are rounded in the agent's favour.
  const isOver = claimed > actual;
  const tail = isOver
    ? chanceOfAtMost(Math.ceil(right), confidences)
    : chanceOfAtMost(
        Math.ceil(claims - right),
        confidences.map((confidence) => 1 - confidence),
      );
  if (2 * tail >= SIGNIFICANCE) return { ...means, finding: 'none' };
  return { ...means, finding: isOver ? 'over-confident' : 'under-confident' };
}

const CLAIMS = `prediction_states INDEXED BY predictions_claimed
  WHERE basis = 'claimed' AND correctness IS NOT NULL`;
const OF_AGENT = `${CLAIMS} AND agent = @agent AND created_at >= @since`;

const recent = ({ clock }: Core, agent: string) => ({ agent, since: stamp(clock(), -RECENT.days * DAY) });

/**
 * Only what the agent claimed counts, and none of it on the agent's own word. SessionStart asks, so it is one
 * bounded read of one index.
 */
export function agentBias(core: Core, agent: string): Bias {
  return biasOf(
    core.store.all<Case>(
      `SELECT confidence, correctness FROM ${OF_AGENT} AND own = 0 ORDER BY created_at DESC LIMIT ${RECENT.claims}`,
      recent(core, agent),
    ),
  );
}

export interface AgentBias extends Bias {
  agent: string;
  /** Its recent claims that it witnessed itself, which the finding leaves out. */
  own_word: number;
}

/** Every agent that has a recent witnessed claim, in name order. */
export function agentBiases(core: Core): AgentBias[] {
  const { store } = core;
  return store
    .column<string>(`SELECT DISTINCT agent FROM ${CLAIMS} AND agent IS NOT NULL ORDER BY agent`)
    .map((agent) => ({
      agent,
      ...agentBias(core, agent),
      own_word: store.number(`SELECT count(*) FROM ${OF_AGENT} AND own = 1`, recent(core, agent)),
    }))
    .filter(({ claims, own_word }) => claims + own_word > 0);
}
