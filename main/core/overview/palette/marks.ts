import { noteTerms } from '../../memory/terms.ts';
import { cut } from '../../platform/text.ts';
import { WORD } from './query.ts';

/** A text in pieces, of which every second one, starting with the second, matched. */
export type Marked = string[];

type Range = [start: number, end: number];

/** A row has room for about this much before its first mark. */
const LEAD = 48;
const KEPT_BEFORE = 24;
/** A text's end fills a row with this much, so a late mark keeps more of what leads to it. */
const ROW = 64;
const SHOWN = 200;

/** `text` with what was `typed` marked where it `matched` a term, and begun late enough to show the first mark. */
export function marked(text: string, matched: readonly string[], typed: readonly string[]): Marked {
  const [first] = rangesIn(text, matched, typed);
  const shown = cut(
    first && first[0] > LEAD && text.length > ROW ? `…${text.slice(startBefore(text, first[0]))}` : text,
    SHOWN,
  );
  const edges = [0, ...rangesIn(shown, matched, typed).flat()];
  return edges.map((edge, index) => shown.slice(edge, edges[index + 1]));
}

/** The start of a word a little before `at`, or where there are no spaces, of a character. */
function startBefore(text: string, at: number): number {
  const from = Math.min(at - KEPT_BEFORE, text.length - ROW);
  const space = text.indexOf(' ', from);
  if (space >= 0 && space < at) return space + 1;
  return text.slice(from).isWellFormed() ? from : from + 1;
}

function rangesIn(text: string, matched: readonly string[], typed: readonly string[]): Range[] {
  const ranges = [...text.matchAll(WORD)].flatMap(({ 0: word, index }) =>
    [...new Set(noteTerms(word))]
      .filter((term) => matched.includes(term))
      .flatMap((term) => rangesOfTerm(word, term, typed))
      .map(([start, end]): Range => [index + start, index + end]),
  );
  const merged: Range[] = [];
  for (const range of ranges.sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && range[0] <= last[1]) last[1] = Math.max(last[1], range[1]);
    else merged.push(range);
  }
  return merged;
}

/** Of a term that was only begun, just that beginning. A word whose accents were folded is marked whole. */
function rangesOfTerm(word: string, term: string, typed: readonly string[]): Range[] {
  const lower = word.toLowerCase();
  const start = lower.length === word.length ? lower.indexOf(term) : -1;
  if (start < 0) return [[0, word.length]];
  const begun = Math.max(0, ...typed.filter((one) => term.startsWith(one)).map(({ length }) => length));
  return [[start, start + (begun || term.length)]];
}
