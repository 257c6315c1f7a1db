import { parse, TomlError, type TomlTable } from 'smol-toml';
import { LegionError } from './errors.ts';
import { firstLine } from './text.ts';

/** What an editor or a paste leaves in a line that then looks right. */
const UNSEEN: readonly [sign: RegExp, cause: string][] = [
  [/\r(?!$)/, 'its lines end in a carriage return alone. Save it with LF or CRLF line ends'],
  [/^[^"'#]*[\u00a0\u2000-\u200b\u202f\u3000]/, 'it has a no-break or other special space. Type a plain one'],
  [/^\s*```/, 'it is a Markdown code fence. Keep only what is between the fences'],
  [/^[^"'#]*[‘’“”]/, 'it has curly quotes. Type straight ones'],
  [/"[A-Za-z]:\\(?!\\)/, `a backslash between double quotes starts an escape. Write a path as 'C:\\code'`],
];

/** Why the parser stopped, in words about the line where it did. */
export function tomlProblem(source: string, error: TomlError): string {
  const line = source.split('\n')[error.line - 1] ?? '';
  const [, cause] = UNSEEN.find(([sign]) => sign.test(line)) ?? [];
  return cause ?? firstLine(error.message).replace(/^Invalid TOML document: /, '');
}

export function parseToml(source: string, file: string): TomlTable {
  try {
    return parse(source);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new LegionError(
      'BadConfig',
      `${file}, line ${error.line}: this is not valid TOML (${tomlProblem(source, error)}). Mend that line.`,
    );
  }
}
