import type { Query } from 'minisearch';
import { contentTerms, noteTerms } from '../../memory/terms.ts';

/** A word, with the ending that keeps `C++` and `C#` apart from `C`. */
export const WORD = /[\p{L}\p{N}\p{M}]+(?:\+\+|#(?!\w))?/gu;

const MOST_WORDS = 12;

/** The terms of each word that was typed. Stop words count only when there is nothing else. */
export function wordsOf(typed: string): string[][] {
  const words = typed.match(WORD) ?? [];
  const telling = words.filter((word) => contentTerms(word).length > 0);
  return (telling.length > 0 ? telling : words)
    .slice(0, MOST_WORDS)
    .map(noteTerms)
    .filter((terms) => terms.length > 0);
}

/** Every word must be there, or start a word that is. With `forgiving`, it may be mistyped. */
export function queryOf(words: readonly string[][], forgiving: boolean): Query {
  const one = (term: string): Query => (forgiving ? mistyped(term) : term);
  const all = (terms: string[]): Query => ({ combineWith: 'AND', queries: terms.map(one) });
  const queries = words.map((terms): Query => {
    const [whole = '', ...parts] = terms;
    // `retryCount` is found inside `maxRetryCount` by its parts, and `GitHub` in `github` as a whole.
    return parts.join('') === whole ? { combineWith: 'OR', queries: [one(whole), all(parts)] } : all(terms);
  });
  return { combineWith: 'AND', queries };
}

/** Short words and numbers are left exact: one edit would turn them into anything. */
function mistyped(term: string): Query {
  if (!/^\p{L}{4,}$/u.test(term)) return term;
  const letters = [...term];
  // Two neighbours swapped is the commonest slip, and edit distance counts it as two.
  const swapped = letters
    .slice(1)
    .map((second, at) => letters.toSpliced(at, 2, second, letters[at] ?? '').join(''));
  return {
    combineWith: 'OR',
    queries: [{ queries: [term], fuzzy: letters.length >= 8 ? 2 : 1 }, ...swapped],
  };
}
