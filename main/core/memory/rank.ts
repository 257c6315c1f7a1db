import { DAY } from '../platform/clock.ts';
import type { Reflection } from './reflection.ts';

/** The parts of a score. `score` is `keyword x multiplier`. */
export interface Score {
  score: number;
  /** BM25 as a share of the best candidate's, from 0 to 1. */
  keyword: number;
  /** `1 + 0.1 x boosts x decay`. */
  multiplier: number;
  decay: number;
}

export const GAIN_PER_BOOST = 0.1;

/** Days since the last boost, and the share of the boosts' gain that is left then. Linear in between. */
const DECAY_CURVE = [
  [7, 1],
  [30, 0.5],
  [90, 0.25],
  [270, 0.1],
] as const;

export function decayAfter(days: number): number {
  let [fromDay, fromShare]: readonly [number, number] = DECAY_CURVE[0];
  if (days <= fromDay) return fromShare;
  for (const [day, share] of DECAY_CURVE) {
    if (days <= day) return fromShare + ((share - fromShare) * (days - fromDay)) / (day - fromDay);
    [fromDay, fromShare] = [day, share];
  }
  return fromShare;
}

type Boosted = Pick<Reflection, 'recall_count' | 'last_recalled_at'>;

/** Decay wears down only the gain, so a boosted note never falls below an equal one that nobody boosted. */
export function scoreOf(keyword: number, { recall_count, last_recalled_at }: Boosted, now: Date): Score {
  const decay = last_recalled_at
    ? decayAfter(Math.floor((now.getTime() - Date.parse(last_recalled_at)) / DAY))
    : 1;
  const multiplier = 1 + GAIN_PER_BOOST * recall_count * decay;
  return { score: keyword * multiplier, keyword, multiplier, decay };
}

/** Scores candidates and orders them, best first. Of two equals the newer leads. */
export function rank<Note extends Boosted & { seq: number }>(
  candidates: readonly { note: Note; bm25: number }[],
  now: Date,
): (Note & Score)[] {
  const best = candidates.reduce((most, { bm25 }) => Math.max(most, bm25), Number.MIN_VALUE);
  return candidates
    .map(({ note, bm25 }) => ({ ...note, ...scoreOf(bm25 / best, note, now) }))
    .sort((a, b) => b.score - a.score || b.seq - a.seq);
}
