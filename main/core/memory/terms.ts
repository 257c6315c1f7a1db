import { normalizeLong, withoutEscapes } from '../platform/text.ts';
import { STOP_WORDS } from './stop-words.ts';

// Text becomes search terms here, for notes and queries alike. FTS5 only stems what it is given.

/** Scripts written without spaces, and Hangul, whose particles join the word before them. */
const UNSPACED =
  '\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';

/** The suffix keeps `C++`, `C#` and `C` apart. */
const ASCII_WORD = /[A-Za-z0-9]+(?:(?<=[A-Za-z])\+\+|(?<=\b[A-Za-z])#(?!\w))?/g;
const ASCII_JOINT = /(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Za-z]{2})(?=\d)/;

/** Longer words are hashes or blobs, which are found by their start and never split. */
const MAX_WORD = 64;
/** Most words have no parts and nothing to fold. */
const PLAIN_WORD = new RegExp(`^[A-Za-z][a-z]{0,${MAX_WORD - 1}}$`);

interface Word {
  text: string;
  unspaced: boolean;
}

/** Compiled on first use: Unicode classes cost milliseconds, and most text is ASCII. */
let unicode: { word: RegExp; joint: RegExp } | undefined;

function unicodePatterns() {
  const letter = '[\\p{L}\\p{N}\\p{M}]';
  unicode ??= {
    word: new RegExp(
      `([${letter}&&[${UNSPACED}]]+)|[${letter}--[${UNSPACED}]]+(?:(?<=[A-Za-z])\\+\\+|(?<=\\b[A-Za-z])#(?!\\w))?`,
      'gv',
    ),
    joint: new RegExp(`${ASCII_JOINT.source}|(?<=\\p{Ll})(?=\\p{Lu})`, 'u'),
  };
  return unicode;
}

const isAscii = (text: string) => Buffer.byteLength(text) === text.length;

const LIGATURES: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};

/** Accents, the vowel points of Hebrew and Arabic, and variation selectors: what a searcher leaves out. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u05b0-\u05bd\u05c1-\u05c2\u064b-\u065f]|[\ufe00-\ufe0f]/g;

function* wordsOf(text: string): Generator<Word> {
  const unaccented = normalizeLong(text, 'NFKD').replace(OPTIONAL_MARKS, '').normalize('NFC');
  for (const [word, run] of unaccented.matchAll(unicodePatterns().word)) {
    yield { text: word, unspaced: run !== undefined };
  }
}

function fold(word: string): string {
  return word
    .slice(0, MAX_WORD)
    .toWellFormed()
    .toLowerCase()
    .replace(/[ßæœøłđıς]/g, (one) => LIGATURES[one] ?? one);
}

/** A word, followed by its parts when it is a camelCase name. */
function withParts(word: string): string[] {
  if (PLAIN_WORD.test(word)) return [word.toLowerCase()];
  const parts =
    word.length > MAX_WORD ? [] : word.split(isAscii(word) ? ASCII_JOINT : unicodePatterns().joint);
  return (parts.length > 1 ? [word, ...parts] : [word]).map(fold);
}

function pairs(characters: string[]): string[] {
  return characters.slice(1).map((second, index) => `${characters[index]}${second}`);
}

function termsOf(text: string, ofRun: (characters: string[]) => string[]): string[] {
  // In pasted terminal output, the end of a colour code would join the word after it.
  const plain = text.includes('\x1b') ? withoutEscapes(text) : text;
  if (!isAscii(plain))
    return [...wordsOf(plain)].flatMap((word) =>
      word.unspaced ? ofRun([...word.text]) : withParts(word.text),
    );
  // A plain loop, which is several times faster, for the text that a bulk import is mostly made of.
  const terms: string[] = [];
  for (const word of plain.match(ASCII_WORD) ?? []) {
    if (PLAIN_WORD.test(word)) terms.push(word.toLowerCase());
    else terms.push(...withParts(word));
  }
  return terms;
}

/** What a note is indexed under. Unspaced text gives its characters and their pairs. */
export function noteTerms(text: string): string[] {
  return termsOf(text, (characters) => [...characters, ...pairs(characters)]);
}

/** A query's distinct terms, without stop words. */
export function contentTerms(text: string): string[] {
  const terms = termsOf(text, (characters) => (characters.length > 1 ? pairs(characters) : characters));
  return [...new Set(terms)].filter((term) => !STOP_WORDS.has(term));
}

/** What to search for. Stop words count only when the query has nothing else, as in `NOT`. */
export function queryTerms(text: string): string[] {
  const terms = contentTerms(text);
  return terms.length > 0 ? terms : [...new Set(noteTerms(text))];
}
