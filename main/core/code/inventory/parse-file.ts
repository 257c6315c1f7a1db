import fs from 'node:fs';
import type { CssSymbol } from '../css/symbols.ts';
import { languageOf, MAX_FILE_BYTES } from './kinds.ts';

/** Why a file's imports or CSS symbols may be missing. */
export type Problem = 'syntax' | 'binary' | 'huge' | 'unreadable' | 'unparsable';

export interface Parsed {
  specifiers: string[];
  symbols: CssSymbol[];
  problem: Problem | null;
}

export const nothingParsed = (problem: Problem | null): Parsed => ({ specifiers: [], symbols: [], problem });

export const isParsed = (file: string) => ['typescript', 'css'].includes(languageOf(file) ?? '');

/** Only for the parser's own process: see `parse-apart.ts`. */
export async function parseFile(file: string): Promise<Parsed> {
  let bytes: Buffer;
  try {
    if (fs.statSync(file).size > MAX_FILE_BYTES) return nothingParsed('huge');
    bytes = fs.readFileSync(file);
  } catch {
    return nothingParsed('unreadable');
  }
  const source = new TextDecoder().decode(bytes);
  if (source.includes('\0')) return nothingParsed('binary');
  // Outside the `try`: a library that does not load is no fault of this file.
  const parse =
    languageOf(file) === 'css'
      ? (await import('../css/symbols.ts')).cssSymbolsIn
      : (await import('../imports/specifiers.ts')).specifiersIn;
  try {
    const { isBroken, ...found } = parse(file, source);
    return { ...nothingParsed(isBroken ? 'syntax' : null), ...found };
  } catch (error) {
    return nothingParsed(error instanceof SyntaxError ? 'syntax' : 'unparsable');
  }
}
