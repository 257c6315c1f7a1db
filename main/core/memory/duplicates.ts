import type { Core } from '../operation/context.ts';
import { ALL_TIME } from '../platform/dates.ts';
import type { Reflection } from './reflection.ts';
import { search } from './search.ts';
import { noteTerms } from './terms.ts';

const THRESHOLD = 0.85;
const CANDIDATES = 10;

/** One such word turns a note into its correction, while nearly all its other words stay. */
const NEGATION = /\b(?:no|not|never|cannot|without)\b|n['’]t\b/gi;
const negations = (text: string) => text.match(NEGATION)?.length ?? 0;

/** Measures other texts against this one by the Dice coefficient of their terms: 1 for the same words. */
export function similarityTo(text: string): (other: string) => number {
  let own: Set<string> | undefined;
  return (other) => {
    if (other === text) return 1;
    own ??= new Set(noteTerms(text));
    const theirs = new Set(noteTerms(other));
    return (2 * own.intersection(theirs).size) / (own.size + theirs.size || 1);
  };
}

/** The live reflection of the repo that says most nearly the same as `text`, if one comes close. */
export function findNearDuplicate(core: Core, repo: string, text: string): Reflection | undefined {
  const similarity = similarityTo(text);
  return search(core, text, { repo, shelf: 'hot', range: ALL_TIME }, CANDIDATES)
    .filter((note) => note.audience === 'self' && negations(note.text) === negations(text))
    .map((note) => ({ note, alike: similarity(note.text) }))
    .filter(({ alike }) => alike >= THRESHOLD)
    .sort((a, b) => b.alike - a.alike)[0]?.note;
}
