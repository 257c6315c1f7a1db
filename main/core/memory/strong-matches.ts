import type { Core } from '../operation/context.ts';
import { ALL_TIME } from '../platform/dates.ts';
import { CHECKPOINT, IDENTITY, newestSeq, type Reflection } from './reflection.ts';
import { COMMON, hasTerm, rarest, searchTerms, type WeighedTerm, weighTerms } from './search.ts';
import { contentTerms } from './terms.ts';

const CANDIDATES = 8;
/** A prompt says what it is about near its start; the rest is often pasted. */
const PROMPT_CHARACTERS = 2000;
const PROMPT_TERMS = 60;

/**
 * Whether a note that has the `shared` terms of a prompt is worth bringing up unasked. A ranking
 * score cannot tell, because the best of a bad lot scores 1. Terms weigh by their rarity.
 */
function isStrongMatch(
  prompt: readonly WeighedTerm[],
  shared: readonly WeighedTerm[],
  total: number,
): boolean {
  // Counts stop at COMMON, so a term at that count has to stand for one that is everywhere.
  const corpus = Math.min(total, 2 * COMMON);
  const weight = (terms: readonly WeighedTerm[]) =>
    terms.reduce((sum, { notes }) => sum + Math.log(1 + (corpus + 10) / Math.max(notes, 1)), 0);
  const share = weight(shared) / weight(prompt);
  if (shared.length >= 6) return share >= 0.5;
  if (shared.length >= 3) return share >= 0.6;
  return shared.length === 2 && share >= 0.8;
}

/** Lessons are what hooks may bring up unasked: identity, checkpoints and signals reach agents by other roads. */
export function isLesson({ domain, text }: Reflection): boolean {
  return domain !== CHECKPOINT && domain !== IDENTITY && !text.startsWith('@');
}

export function strongMatches(core: Core, repo: string, prompt: string): Reflection[] {
  const terms = weighTerms(core, contentTerms(prompt.slice(0, PROMPT_CHARACTERS)).slice(0, PROMPT_TERMS));
  const known = terms.filter(({ notes }) => notes > 0);
  if (known.length < 2) return [];
  const total = newestSeq(core);
  const searched = rarest(known).map(({ term }) => term);
  return searchTerms(core, searched, { repo, shelf: 'hot', range: ALL_TIME }, CANDIDATES)
    .filter(isLesson)
    .filter(({ seq }) =>
      isStrongMatch(
        terms,
        known.filter(({ term }) => hasTerm(core, seq, term)),
        total,
      ),
    );
}
