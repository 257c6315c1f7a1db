import { DAY } from '../platform/clock.ts';
import type { Reflection } from './reflection.ts';

/** The parts of a score. `score` is `base x multiplier`. */
export interface Score {
  score: number;
  /** What `base` is made of: the blend of `keyword` and `meaning`, or one part alone. */
  basis: 'hybrid' | 'keyword' | 'cosine';
  base: number;
  /** BM25 as a share of the best candidate's, from 0 to 1. */
  keyword: number;
  /** Null for a note that has no vector. */
  cosine: number | null;
  /** The cosine, stretched to run from 0 to 1 as `keyword` does. */
  meaning: number | null;
  /** `1 + 0.1 x boosts x decay`. */
  multiplier: number;
  decay: number;
}

export const KEYWORD_WEIGHT = 0.6;
export const MEANING_WEIGHT = 0.4;
export const GAIN_PER_BOOST = 0.1;

/** Days since the last boost, and the share of the boosts' gain that is left then. Linear in between. */
const DECAY_CURVE = [
  [7, 1],
  [30, 0.5],
  [90, 0.25],
  [270, 0.1],
] as const;

/**
 * Cosines, and the meaning that they count as. Unrelated texts reach about 0.2 and a good answer seldom
 * passes 0.7, so a bare cosine would have half the weight that it is given.
 */
const MEANING_CURVE = [
  [0.2, 0],
  [0.7, 0.9],
  [1, 1],
] as const;

/** A note that has none of the query's words needs this cosine to be a hit at all. */
const LEAST_COSINE = 0.25;

type Point = readonly [number, number];

function along(curve: readonly [Point, ...Point[]], x: number): number {
  let [fromX, fromY] = curve[0];
  if (x <= fromX) return fromY;
  for (const [toX, toY] of curve) {
    if (x <= toX) return fromY + ((toY - fromY) * (x - fromX)) / (toX - fromX);
    [fromX, fromY] = [toX, toY];
  }
  return fromY;
}

export const decayAfter = (days: number) => along(DECAY_CURVE, days);

export interface Candidate extends Pick<Reflection, 'seq' | 'recall_count' | 'last_recalled_at'> {
  /** 0 when it has none of the query's words. */
  bm25: number;
  cosine: number | null;
}

type Ranked = Score & { seq: number };

/** Scores candidates and orders them, best first. With no cosine among them, `base` is `keyword`. */
export function blend(candidates: readonly Candidate[], now: Date): Ranked[] {
  const most = (part: (one: Candidate) => number) =>
    candidates.reduce((max, one) => Math.max(max, part(one)), 0);
  const [bestBm25, bestCosine] = [most(({ bm25 }) => bm25), most(({ cosine }) => cosine ?? 0)];
  const basis = candidates.some(({ cosine }) => cosine !== null) ? 'hybrid' : 'keyword';
  const hits = candidates.filter(({ bm25, cosine }) => bm25 > 0 || (cosine ?? 0) >= LEAST_COSINE);
  return ranked(hits, now, ({ bm25, cosine }) => {
    const keyword = bm25 > 0 ? bm25 / bestBm25 : 0;
    if (basis === 'keyword') return { basis, keyword, meaning: null, base: keyword };
    // A note that still waits for its vector is taken to be as near as its words are, so that it is not buried.
    const meaning =
      cosine === null ? keyword * along(MEANING_CURVE, bestCosine) : along(MEANING_CURVE, cosine);
    return { basis, keyword, meaning, base: KEYWORD_WEIGHT * keyword + MEANING_WEIGHT * meaning };
  });
}

export function rankByCosine(candidates: readonly Candidate[], now: Date): Ranked[] {
  return ranked(candidates, now, ({ cosine }) => ({
    basis: 'cosine',
    keyword: 0,
    meaning: null,
    base: Math.max(0, cosine ?? 0),
  }));
}

/** Decay wears down only the gain, so a boosted note never falls below an equal one that nobody boosted. Of two equals the newer leads. */
function ranked(
  candidates: readonly Candidate[],
  now: Date,
  partsOf: (one: Candidate) => Pick<Score, 'basis' | 'base' | 'keyword' | 'meaning'>,
): Ranked[] {
  return candidates
    .map((one) => {
      const { seq, cosine, recall_count, last_recalled_at } = one;
      const decay = last_recalled_at
        ? decayAfter(Math.floor((now.getTime() - Date.parse(last_recalled_at)) / DAY))
        : 1;
      const [parts, multiplier] = [partsOf(one), 1 + GAIN_PER_BOOST * recall_count * decay];
      return { seq, score: parts.base * multiplier, ...parts, cosine, multiplier, decay };
    })
    .sort((a, b) => b.score - a.score || b.seq - a.seq);
}
