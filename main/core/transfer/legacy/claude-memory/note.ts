import { normalizeLong } from '../../../platform/text.ts';
import { splitFrontmatter } from './frontmatter.ts';

/** What one memory file says. */
export interface Note {
  text: string;
  /** Claude Code's kind of memory, such as `feedback`. */
  type: string | null;
  /** Equal for two savings that differ only in title, letter case, list markers or spacing. */
  essence: string;
}

const INDEX = 'memory.md';
const FENCE = /^\s*(```|~~~)/;
const HEADING = /^(#{1,6})\s+(.*)/;
const BULLET = /^(\s*)[-*+•–]\s+(?=\S)(?![-*\s]+$)/;
const MARKER = /^\s*(?:[-*+•–]|\d+[.)])\s+/;
/** An entry of the index starts with a link to a file beside it, or with its bare name. */
const POINTER =
  /^(?:see\s+)?[*_]{0,3}(?:\[[^\]]*\]\((?:\.\/)?[^):/]+\.md\)|\[\[[^\]]+\]\]|`?[\w.-]+\.md[`*_]*\s*(?:$|[-–—:(]|for\b))/i;

/** Null for a file that says nothing, as an index of other files does. */
export function noteOf(fileName: string, source: string): Note | null {
  const { fields, lines: all } = splitFrontmatter(source.split(/\r\n?|\n/).map((line) => line.trimEnd()));
  const isIndex = fileName.toLowerCase() === INDEX;
  const { title, rest } = splitTitle(withOneBullet(all));
  const body = (isIndex ? withoutPointers(rest) : rest)
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  const description = fields.get('description') ?? '';
  if (!body && !description && (isIndex || !title)) return null;

  // The first line is what a briefing shows of a note.
  const lead = description || (isIndex ? '' : title);
  const repeats = essenceOf(body).startsWith(essenceOf(lead));
  const type = fields.get('type')?.toLowerCase() ?? '';
  return {
    text: repeats ? body : `${lead}\n\n${body}`.trim(),
    type: /^[\w-]{1,40}$/.test(type) ? type : null,
    essence: essenceOf(`${description}\n${body}`) || essenceOf(title),
  };
}

function essenceOf(text: string): string {
  const lines = text.split('\n').map((line) => line.replace(MARKER, ''));
  return normalizeLong(lines.join(' '), 'NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

function withOneBullet(lines: readonly string[]): string[] {
  let isCode = false;
  return lines.map((line) => {
    if (FENCE.test(line)) isCode = !isCode;
    return isCode ? line : line.replace(BULLET, '$1- ');
  });
}

const isPointer = (line: string) => POINTER.test(line.replace(MARKER, '').trim());

/** A few words that are no sentence or item, with a heading or the index straight after them. */
function isBareTitle(lines: readonly string[], at: number): boolean {
  const line = lines[at] ?? '';
  if (!/^\p{L}.{0,80}(?<![.!?])$/u.test(line) || isPointer(line)) return false;
  const next = lines.slice(at + 1).find(Boolean) ?? '';
  return /^#\s/.test(next) || isPointer(next);
}

/** Of several titles on top, the last is the note's own. */
function splitTitle(lines: readonly string[]): { title: string; rest: string[] } {
  let [title, at] = ['', 0];
  for (; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (/^#\s/.test(line)) title = line.slice(1).trim();
    else if (line && /^=+$/.test(lines[at + 1] ?? '')) [title, at] = [line.trim(), at + 1];
    else if (!title && isBareTitle(lines, at)) title = line;
    else if (line) break;
  }
  return { title, rest: lines.slice(at) };
}

/** Older versions of Claude Code wrote notes into the index too. Those stay, with the headings over them. */
function withoutPointers(lines: readonly string[]): string[] {
  const kept = lines.filter((line) => !isPointer(line));
  const depthOf = (line: string) => HEADING.exec(line)?.[1]?.length ?? Number.POSITIVE_INFINITY;
  const isCode = kept.some((line) => FENCE.test(line));
  let next = '';
  return kept
    .reverse()
    .filter((line) => {
      const isEmptyHeading = !isCode && HEADING.test(line) && (!next || depthOf(next) <= depthOf(line));
      if (line && !isEmptyHeading) next = line;
      return !isEmptyHeading;
    })
    .reverse();
}
