import { addressOf } from '../agents/names.ts';
import { firstLine } from '../platform/text.ts';

// The one grammar of signals: `@<to> <verb>[:<status>][ {<key>: <value>, ...}][ -- <note>]`.

export type Details = Record<string, string>;

export interface ParsedSignal {
  /** Null when the first word names nobody, as in `@` or `@@x`. */
  recipient: string | null;
  verb: string | null;
  status: string | null;
  details: Details;
  /** Where the free text starts; 0 unless a whole header comes before it. */
  noteStart: number;
}

const OPENING = /^@(\S*)(?:\s+(?!--)([^\s{:]+)(?::([^\s{]*))?)?/;
const NOTE_MARK = ' -- ';

/** Null for a musing. Any text that starts with `@` is a signal, whichever command wrote it. */
export function parseSignal(text: string): ParsedSignal | null {
  const opening = OPENING.exec(text);
  if (!opening) return null;
  const [head, word = '', verb = null, status] = opening;

  // Braces in the note are the writer's own, not details.
  const line = firstLine(text);
  const brace = line.indexOf('{');
  const hasDetails = brace >= 0 && !line.slice(0, brace).includes(NOTE_MARK);
  const close = text.indexOf('}', brace);
  const details = hasDetails ? parseDetails(text.slice(brace + 1, close < 0 ? undefined : close)) : {};

  const headerEnd = hasDetails && close > 0 && brace <= head.length + 1 ? close + 1 : head.length;
  return {
    recipient: word.startsWith('@') ? null : addressOf(word.replace(/,$/, '')) || null,
    verb,
    status: status || null,
    details,
    noteStart: text.startsWith(NOTE_MARK, headerEnd) ? headerEnd + NOTE_MARK.length : 0,
  };
}

/** Comma-separated `key:value` pairs. A piece with no colon is dropped, and the last of a key wins. */
export function parseDetails(list: string): Details {
  const pairs = list.split(',').flatMap((piece) => {
    const colon = piece.indexOf(':');
    const key = piece.slice(0, Math.max(colon, 0)).trim();
    return key ? [[key, piece.slice(colon + 1).trim()] as const] : [];
  });
  return Object.fromEntries(pairs);
}

export interface SignalParts {
  to: string;
  verb: string;
  status?: string | undefined;
  details: Details;
  note?: string | undefined;
}

export function composeSignal({ to, verb, status, details, note }: SignalParts): string {
  const pairs = Object.entries(details).map(([key, value]) => `${key}: ${value}`);
  return [
    `@${to} ${verb}`,
    status ? `:${status}` : '',
    pairs.length > 0 ? ` {${pairs.join(', ')}}` : '',
    note?.trim() ? NOTE_MARK + note.trim() : '',
  ].join('');
}
