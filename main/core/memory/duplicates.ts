import type { Core } from '../operation/context.ts';
import { ALL_TIME } from '../platform/dates.ts';
import type { Reflection } from './reflection.ts';
import { search } from './search.ts';
import { noteTerms } from './terms.ts';

const THRESHOLD = 0.85;
const CANDIDATES = 10;

/** The Dice coefficient of two texts' sets of terms: 1 for the same words, 0 for none in common. */
export function similarity(a: string, b: string): number {
  if (a === b) return 1;
  const [first, second] = [new Set(noteTerms(a)), new Set(noteTerms(b))];
  return (2 * first.intersection(second).size) / (first.size + second.size || 1);
}

/** The live reflection of the repo that says most nearly the same as `text`, if one comes close. */
export function findNearDuplicate(core: Core, repo: string, text: string): Reflection | undefined {
  return search(core, text, { repo, shelf: 'hot', range: ALL_TIME }, CANDIDATES)
    .filter((note) => note.audience === 'self')
    .map((note) => ({ note, alike: similarity(text, note.text) }))
    .filter(({ alike }) => alike >= THRESHOLD)
    .sort((a, b) => b.alike - a.alike)[0]?.note;
}
