import { type ParseError, parse as parseJsonc, printParseErrorCode } from 'jsonc-parser';
import { type Document, Lexer, parseAllDocuments, visit } from 'yaml';
import { splitPage } from '../../memory/identity/frontmatter.ts';
import { LegionError, messageOf } from '../../platform/errors.ts';
import { firstLine } from '../../platform/text.ts';
import { parseToml } from '../../platform/toml.ts';
import type { Format } from './format-of.ts';

/** Its parser takes over a hundred times the text's size in memory. */
const MAX_YAML = 4 * 2 ** 20;
/** Memory goes by the number of values and not by their size. This is about 50,000 lines of a lock file. */
const MAX_YAML_TOKENS = 500_000;
/** The same for JSON and TOML, where a value costs less and one of these marks comes before it. */
const MAX_MARKS = 1_000_000;
/** Each is looked for among all those before it. */
const MAX_ALIASES = 5000;

const READERS: Readonly<Record<Format, (source: string, file: string) => unknown>> = {
  json: readJson,
  toml: readToml,
  yaml: readYaml,
  frontmatter: readFrontmatter,
};

/** A file's data as JSON would hold it: a date is its text. */
export function readData(format: Format, source: string, file: string): unknown {
  try {
    return JSON.parse(JSON.stringify(READERS[format](source, file) ?? null, keepingNumbers));
  } catch (error) {
    if (error instanceof LegionError) throw error;
    const cause = error instanceof RangeError ? 'it is nested too deeply' : firstLine(messageOf(error));
    throw new LegionError(
      'InvalidInput',
      `${file} cannot be read as ${format.toUpperCase()}: ${cause.replace(/[.:]$/, '')}.`,
    );
  }
}

/** YAML and TOML have infinities, which JSON would turn into null. */
const keepingNumbers = (_key: string, value: unknown) =>
  typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;

const lineAt = (source: string, offset: number) => source.slice(0, offset).split('\n').length;

function limitValues(found: Iterator<unknown>, most: number): void {
  if (!Iterator.from(found).drop(most).next().done)
    throw new Error('it has too many values to hold in memory. Use a tool such as jq or yq');
}

/** With comments and trailing commas, as tsconfig.json has them. */
function readJson(source: string): unknown {
  limitValues(source.matchAll(/[,[{]/g), MAX_MARKS);
  const errors: ParseError[] = [];
  const value: unknown = parseJsonc(source, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new Error(`${cause} at line ${lineAt(source, first.offset)}`);
}

function readToml(source: string, file: string): unknown {
  limitValues(source.matchAll(/[,[{=.]/g), MAX_MARKS);
  return parseToml(source, file);
}

/** A file of several documents is a list of them. */
function readYaml(source: string): unknown {
  if (source.length > MAX_YAML) throw new Error(`it is over YAML's limit of ${MAX_YAML / 2 ** 20} MiB`);
  limitValues(new Lexer().lex(source), MAX_YAML_TOKENS);
  // Checking for repeated keys, and quoting the line of each error, take time by the square of their number.
  const options = { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'silent' } as const;
  const values = parseAllDocuments(source, options).map((document): unknown => {
    const [first] = document.errors;
    if (first) throw new Error(`${firstLine(first.message)} at line ${lineAt(source, first.pos[0])}`);
    if (aliasesIn(document) > MAX_ALIASES) throw new Error(`it has over ${MAX_ALIASES} aliases`);
    return document.toJS();
  });
  return values.length > 1 ? values : values[0];
}

function aliasesIn(document: Document): number {
  let count = 0;
  visit(document, { Alias: () => void count++ });
  return count;
}

function readFrontmatter(source: string, file: string): unknown {
  const page = splitPage(source);
  // The line for the opening fence keeps an error's line number true.
  if (page) return readYaml(`\n${page.matter}`);
  throw new LegionError(
    'NotFound',
    `${file} has no frontmatter: it does not open with a block between two lines of ---.`,
  );
}
