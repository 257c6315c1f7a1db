/** The most that one reflection, post or query may hold. */
export const MAX_TEXT_BYTES = 1024 * 1024;

const ELLIPSIS = '...';
// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds an escape sequence
const BEFORE_OSC = /(?=\x1b\])/;

/** The first `count` characters. A character is a code point, so a surrogate pair is never split. */
export function head(text: string, count: number): string {
  const units = text.slice(0, count);
  if (!/[\ud800-\udbff]/.test(units)) return units;
  return Array.from(text.slice(0, count * 2))
    .slice(0, count)
    .join('');
}

export function exceeds(text: string, characters: number): boolean {
  return text.length > characters && head(text, characters).length < text.length;
}

/** At most `limit` characters, the closing `...` included. Below three there is no room for it. */
export function cut(text: string, limit: number): string {
  if (!exceeds(text, limit)) return text;
  return limit < ELLIPSIS.length ? head(text, limit) : head(text, limit - ELLIPSIS.length) + ELLIPSIS;
}

/** At most `limit` UTF-8 bytes, the closing `...` included. */
export function cutBytes(text: string, limit: number): string {
  if (Buffer.byteLength(text) <= limit) return text;
  const room = new Uint8Array(Math.max(0, limit - ELLIPSIS.length));
  return text.slice(0, new TextEncoder().encodeInto(text, room).read) + ELLIPSIS.slice(0, limit);
}

/** The last `limit` characters, the opening `...` included. Below three there is no room for it. */
export function cutStart(text: string, limit: number): string {
  if (!exceeds(text, limit)) return text;
  const lead = limit < ELLIPSIS.length ? '' : ELLIPSIS;
  const tail = Array.from(text.slice(-limit * 2));
  return lead + tail.slice(tail.length - (limit - lead.length)).join('');
}

/** The text on one line, within `limit` characters. */
export function preview(text: string, limit: number): string {
  return cut(text.replace(/\s+/g, ' ').trim(), limit);
}

/** As `preview`, but the closing `...` comes on top of the `limit` characters. */
export function excerpt(text: string, limit: number): string {
  const line = preview(text, limit + 2 * ELLIPSIS.length);
  return exceeds(line, limit) ? head(line, limit) + ELLIPSIS : line;
}

export function firstLine(text: string): string {
  return text.split('\n', 1)[0] ?? '';
}

/** Indents every line but the first, so that a text cannot pass for the next entry of a list. */
export function hang(text: string): string {
  return text.replaceAll('\n', '\n  ');
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The trimmed, non-empty, distinct items of a comma-separated list. */
export function splitList(list: string): string[] {
  return [...new Set(list.split(',').map((item) => item.trim()))].filter(Boolean);
}

/** One word for a POSIX shell, quoted only when it has to be. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Without a terminal's escape sequences. In pieces, or Node reads to the end of the text for each unclosed `ESC ]`. */
export function withoutEscapes(text: string): string {
  const { stripVTControlCharacters } = process.getBuiltinModule('node:util');
  return text.split(BEFORE_OSC).map(stripVTControlCharacters).join('');
}

/**
 * `text.normalize`, for a text of any length that is only to be compared. Sorting a letter's combining marks takes
 * the square of their number, so it keeps the first 30, which is Unicode's own bound for real writing.
 */
export function normalizeLong(text: string, form: 'NFC' | 'NFKC' | 'NFKD'): string {
  const isAscii = Buffer.byteLength(text) === text.length;
  return isAscii
    ? text
    : text.replace(/([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu, '$1').normalize(form);
}
