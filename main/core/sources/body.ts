import { type Block, MAX_DEPTH, parseBlocks } from './markdown.ts';
import type { Outline } from './outline.ts';
import { type Entry, readTraces, startsWithId } from './traces.ts';

const CRITERIA = /^(acceptance( criteri(a|on)( .*)?)?|done( when)?|definition of done)$/;
const TRACES = /^traces to$/;
/** A bold line that stands for a heading ranks below every real one. */
const BOLD_DEPTH = 7;
const BOLD_LINE = /^(\*\*|__)([^*_]+)\1:?$/;
/** Also without the space after its marks, which Markdown insists on. */
const HEADING_LINE = /^(#{1,6})(?![#\d])/;
/** Lists that Markdown takes for prose: what a word processor pastes, and a missing space or dash. */
const LOOSE_BULLET = /^(?:[•◦▪‣●○■□☐☑✓✔–—]\s*|-(?=\p{L})|(?=\[[ xX]\]\s))/u;
const CHECKBOX = /^\[[ xX]?\](\s+|$)/;

/** The criteria and traces of an issue's body. What cannot be read is a problem in the outline, never an error. */
export function outlineOf(body: string): Outline {
  const { blocks, tooDeep } = parseBlocks(body);
  const parts = blocks.flatMap(partsOf).filter(({ text }) => text !== '');
  const criteria = sectionsNamed(CRITERIA, parts);
  const unlisted = criteria.find(({ entries, prose }) => entries.length === 0 && prose.length > 0);
  const unlistedProblem =
    unlisted &&
    `Line ${unlisted.line} of the body announces criteria, but no list follows. Write each as "- ...".`;
  return {
    criteria: criteria.flatMap(({ entries }) => entries.map(({ text }) => text)),
    criteria_problem: tooDeep
      ? `The body nests lists or quotes more than ${MAX_DEPTH} deep.`
      : (unclosedProblem(blocks, criteria) ?? unlistedProblem ?? null),
    ...readTraces(sectionsNamed(TRACES, parts).flatMap(traceLines)),
  };
}

function unclosedProblem(blocks: readonly Block[], criteria: readonly Section[]): string | undefined {
  const hiding = blocks.find(
    ({ kind, line, text }) =>
      kind === 'unclosed' &&
      (criteria.some(({ prose }) => prose.some((part) => part.line === line)) ||
        text.split('\n').some((one) => HEADING_LINE.test(one) && isKnownHeading(one))),
  );
  return hiding && `The code fence or comment on line ${hiding.line} is never closed, and may hide criteria.`;
}

/** A trace that was written without its dash is still a trace. */
function traceLines({ entries, prose }: Section): Entry[] {
  return entries.length > 0 ? [...prose.filter(({ text }) => startsWithId(text)), ...entries] : prose;
}

type Part = Entry & ({ kind: 'heading'; depth: number } | { kind: 'entry' | 'prose' });

function partsOf(block: Block): Part[] {
  const { kind, line } = block;
  if (kind === 'heading') return [block];
  if (kind === 'paragraph') return linesOf(block.text, line);
  const text = oneLine(block.text);
  return [
    kind === 'item'
      ? { kind: 'entry', line, text: text.replace(CHECKBOX, '') }
      : { kind: 'prose', line, text },
  ];
}

function linesOf(paragraph: string, firstLine: number): Part[] {
  const parts: Part[] = [];
  for (const [index, raw] of paragraph.split('\n').entries()) {
    const [text, line, last] = [oneLine(raw), firstLine + index, parts.at(-1)];
    const marks = HEADING_LINE.exec(text)?.[1];
    // A plain "Done:" opens a progress report more often than criteria.
    const isLabel = text.endsWith(':') && headingOf(text) !== 'done';
    if (BOLD_LINE.test(text) || ((marks || isLabel) && isKnownHeading(text)))
      parts.push({ kind: 'heading', depth: marks?.length ?? BOLD_DEPTH, line, text });
    else if (LOOSE_BULLET.test(text))
      parts.push({ kind: 'entry', line, text: text.replace(LOOSE_BULLET, '').replace(CHECKBOX, '') });
    else if (last?.kind === 'entry') last.text += ` ${text}`;
    else parts.push({ kind: 'prose', line, text });
  }
  return parts;
}

interface Section {
  line: number;
  entries: Entry[];
  prose: Entry[];
}

/** Each runs to the next heading that is no deeper than its own, or that starts a section of its own kind. */
function sectionsNamed(name: RegExp, parts: readonly Part[]): Section[] {
  const sections: Section[] = [];
  let depth = 0;
  for (const [index, part] of parts.entries()) {
    if (part.kind !== 'heading') {
      if (depth > 0) sections.at(-1)?.[part.kind === 'entry' ? 'entries' : 'prose'].push(part);
    } else if (name.test(headingOf(part.text))) {
      if (depth > 0 && part.depth > depth) continue;
      // Bold lines have no rank, so those that start right under a bold heading are its subheadings.
      const next = parts[index + 1];
      const hasSubheadings = part.depth === BOLD_DEPTH && next?.kind === 'heading';
      depth = hasSubheadings ? BOLD_DEPTH - 1 : part.depth;
      sections.push({ line: part.line, entries: [], prose: [] });
    } else if (part.depth <= depth || isKnownHeading(part.text)) depth = 0;
  }
  return sections;
}

function isKnownHeading(text: string): boolean {
  return [CRITERIA, TRACES].some((name) => name.test(headingOf(text)));
}

/** A heading's words, without its emphasis, number, emoji, punctuation or a remark in brackets. */
function headingOf(text: string): string {
  const [words = ''] = text.split('(', 1);
  return (
    words
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.join(' ') ?? ''
  );
}

/** A template's hint, which is a comment, is not content. */
function oneLine(text: string): string {
  return text
    .replace(/<!--(?:(?!<!--).)*?-->/gs, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}
