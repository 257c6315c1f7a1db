import parseDiff from 'parse-diff';
import { LegionError } from '../../platform/errors.ts';
import { cut, withoutEscapes } from '../../platform/text.ts';

/** A file as it is before a diff, or after it. */
export interface Side {
  /** Null when the diff creates or deletes it. */
  path: string | null;
  /** The lines that the diff quotes, by number. */
  quoted: Map<number, string>;
  /** The lines that only this side has. */
  own: number[];
  /** The lines after which only the other side has some. */
  gaps: number[];
}

export interface FileDiff {
  before: Side;
  after: Side;
}

/** The parser's time on such a line grows with the square of its length. */
const OVERLONG_HEADER = /^(?:diff\s|@@).{10000}/m;
/** The parser keeps several objects for each. */
const MAX_LINES = 500_000;
/** And many more for each file and hunk. */
const MAX_HEADERS = 100_000;

const NOT_UTF8 = 'it is not UTF-8, as after `>` in Windows PowerShell. Save it with `git diff --output`';

const malformed = (problem: string) =>
  new LegionError(
    'InvalidInput',
    `Malformed diff: ${problem}. Give a unified diff, as \`git diff\` prints it.`,
  );

const tooMany = (most: number, what: string) =>
  new LegionError(
    'InvalidInput',
    `The diff is over the limit of ${most.toLocaleString('en')} ${what}. Give part of it.`,
  );

/** An empty text is an empty diff. */
export function readDiff(given: string): FileDiff[] {
  const plain = withoutEscapes(given);
  const text = plain.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  if (text.trim() === '') return [];
  if (/^@@@ /m.test(text)) throw malformed("it is a merge's combined diff");
  if (OVERLONG_HEADER.test(text)) throw malformed('a "diff" or "@@" line is longer than any two paths');
  if (text.split('\n', MAX_LINES + 1).length > MAX_LINES) throw tooMany(MAX_LINES, 'lines');
  if ((text.match(/^(?:diff|---|\+\+\+|@@)\s/gm)?.length ?? 0) > MAX_HEADERS)
    throw tooMany(MAX_HEADERS, 'headers of files and hunks');
  const files = parseDiff(text.replace(/\n$/, ''));
  if (!files.some(({ from, to }) => from || to))
    throw malformed(text.includes('\0') ? NOT_UTF8 : 'it names no file');
  const hunks = files.reduce((sum, { chunks }) => sum + chunks.length, 0);
  if (hunks !== (text.match(/^@@/gm)?.length ?? 0)) throw malformed('a hunk has a wrong @@ line');
  return files.map(sidesOf);
}

function sidesOf({ from, to, chunks }: parseDiff.File): FileDiff {
  const side = (name: string | undefined): Side => ({
    path: pathOf(name),
    quoted: new Map(),
    own: [],
    gaps: [],
  });
  const [before, after] = [side(from), side(to)];
  for (const { content, changes, oldStart, oldLines, newStart, newLines } of chunks) {
    // An empty range names the line before it.
    const [oldFirst, newFirst] = [oldStart + Number(oldLines === 0), newStart + Number(newLines === 0)];
    let [old, now] = [oldFirst, newFirst];
    for (const { type, content: line } of changes.filter((one) => !one.content.startsWith('\\'))) {
      if (type === 'add') before.gaps.push(old - 1);
      else before.quoted.set(old++, line.slice(1));
      if (type === 'del') after.gaps.push(now - 1);
      else after.quoted.set(now++, line.slice(1));
      if (type === 'del') before.own.push(old - 1);
      if (type === 'add') after.own.push(now - 1);
    }
    // `$(git diff)` and many editors drop the blank lines at the end, which both sides share.
    const [oldLacks, newLacks] = [oldFirst + oldLines - old, newFirst + newLines - now];
    if (oldLacks !== newLacks || oldLacks < 0 || changes.length === 0)
      throw malformed(
        `the hunk ${/^@@.*?@@/.exec(content)?.[0]} of ${cut(after.path ?? before.path ?? 'no file', 200)} does not have the lines that it counts`,
      );
  }
  return { before, after };
}

/** git writes the bytes of a name that is not ASCII as octal escapes. */
function pathOf(name: string | undefined): string | null {
  if (!name || name === '/dev/null') return null;
  return name.replace(/(\\[0-3][0-7]{2})+/g, (run) =>
    Buffer.from(
      run
        .split('\\')
        .slice(1)
        .map((octal) => Number.parseInt(octal, 8)),
    ).toString(),
  );
}

/** Which side of a diff a file's text is. Lines that the diff adds decide it before lines that it keeps. */
export function sideOf(text: string, { before, after }: FileDiff): Side {
  const lines = text.replace(/^\uFEFF/, '').split(/\r?\n/);
  const fits = ({ quoted }: Side) => [...quoted].every(([line, wanted]) => lines[line - 1] === wanted);
  return after.path !== null && fits(after) && (after.own.length > 0 || !fits(before)) ? after : before;
}

/** The definitions that a side's changes fall in. Of a method and its class, only the method. */
export function touchedBy<Span extends { line: number; end_line: number }>(
  spans: readonly Span[],
  { own, gaps }: Side,
): Span[] {
  // Outermost first, so that each line is left with its innermost. A gap is at the half line.
  const innermost = new Map<number, Span>();
  for (const span of spans.toSorted((a, b) => b.end_line - b.line - (a.end_line - a.line)))
    for (let at = span.line; at <= span.end_line; at += 0.5) innermost.set(at, span);
  const changed = new Set(own);
  // Lines that were replaced are counted as such, and not as a gap too.
  const pure = gaps.filter((line) => !changed.has(line) && !changed.has(line + 1));
  const hit = new Set([...own, ...pure.map((line) => line + 0.5)].map((at) => innermost.get(at)));
  return spans.filter((span) => hit.has(span) || changed.has(span.line));
}
