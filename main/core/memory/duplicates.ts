import { askMeaning } from '../meaning/ask.ts';
import type { Scope } from '../meaning/question.ts';
import type { Core } from '../operation/context.ts';
import { ALL_TIME } from '../platform/dates.ts';
import { type Reflection, selectReflections } from './reflection.ts';
import { search } from './search.ts';
import { noteTerms } from './terms.ts';

const THRESHOLD = 0.85;
const COSINE_THRESHOLD = 0.92;
/** A longer note is compared by its nearest part, which says nothing of the rest. */
const COMPARED_WHOLE = 1000;
const CANDIDATES = 10;

/** The model hardly tells port 8080 from port 8443. */
const figures = (text: string) => text.match(/\d+/g)?.sort().join();

/** One such word turns a note into its correction, while nearly all its other words stay. */
const NEGATION = /\b(?:no|not|never|cannot|without)\b|n['’]t\b/gi;
const negations = (text: string) => text.match(NEGATION)?.length ?? 0;

/** Measures other texts against this one by the Dice coefficient of their terms: 1 for the same words. */
function similarityTo(text: string): (other: string) => number {
  let own: Set<string> | undefined;
  return (other) => {
    if (other === text) return 1;
    own ??= new Set(noteTerms(text));
    const theirs = new Set(noteTerms(other));
    return (2 * own.intersection(theirs).size) / (own.size + theirs.size || 1);
  };
}

/** Notes of the repo that mean what `text` means, in other words. None without a model. */
export async function sameInMeaning(core: Core, repo: string, text: string): Promise<Reflection[]> {
  if (text.length > COMPARED_WHOLE) return [];
  const answer = await askMeaning(core, { text, scope: scopeOf(repo), nearest: CANDIDATES });
  return ('cosines' in answer ? answer.cosines : [])
    .filter(([, cosine]) => cosine >= COSINE_THRESHOLD)
    .flatMap(([seq]) => selectReflections(core, 'WHERE r.seq = @seq', { seq }))
    .filter((note) => note.text.length <= COMPARED_WHOLE && figures(note.text) === figures(text));
}

/** The live reflection of the repo that says most nearly the same as `text`: in its words, or else among `alike`. */
export function findNearDuplicate(
  core: Core,
  repo: string,
  text: string,
  alike: readonly Reflection[],
): Reflection | undefined {
  const similarity = similarityTo(text);
  const inWords = search(core, text, scopeOf(repo), CANDIDATES)
    .map((note) => ({ note, share: similarity(note.text) }))
    .filter(({ share }) => share >= THRESHOLD)
    .sort((a, b) => b.share - a.share)
    .map(({ note }) => note);
  return [...inWords, ...alike].find(
    (note) => note.audience === 'self' && negations(note.text) === negations(text),
  );
}

const scopeOf = (repo: string): Scope => ({ repo, shelf: 'hot', range: ALL_TIME });
