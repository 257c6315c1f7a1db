import { closest, distance } from 'fastest-levenshtein';
import { parse, TomlError } from 'smol-toml';
import { isObject, type JsonObject } from '../../platform/jsonl.ts';
import { cut } from '../../platform/text.ts';
import { tomlProblem } from '../../platform/toml.ts';
import { BrokenFile } from './broken-file.ts';
import { type KeyPath, keyName, lineOfKey } from './key-line.ts';

/** The top table of a TOML text. `file` is the name that its errors carry. */
export function parseTable(source: string, file: string): Table {
  try {
    return new Table({ file, source }, [], parse(source));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const key = /^\s*(?:\[+\s*)?([\w."'-]{1,200})\s*[=\]]/.exec(
      source.split('\n')[error.line - 1] ?? '',
    )?.[1];
    const problem = tomlProblem(source, error);
    throw new BrokenFile(file, `this is not valid TOML (${problem}). Mend that line.`, error.line, key);
  }
}

/** "Did you mean" for a slip, and otherwise all that are known. */
export function nearestOf(given: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const word = cut(given, 100).toLowerCase();
  const nearest = closest(word, known);
  return distance(word, nearest) <= Math.max(2, nearest.length / 3)
    ? `Did you mean "${nearest}"?`
    : `Known: ${cut(known.join(', '), 600)}.`;
}

/**
 * A table whose getters check what they give, and throw a `BrokenFile` that names the line and key. A getter
 * gives undefined for a key that is not there: write `table.text('name') ?? table.missing('name')`.
 * It is written by hand, not with zod, because hooks read these files.
 */
export class Table {
  readonly values: JsonObject;
  readonly #document: { file: string; source: string };
  readonly #path: KeyPath;

  constructor(document: { file: string; source: string }, path: KeyPath, values: JsonObject) {
    this.#document = document;
    this.#path = path;
    this.values = values;
  }

  /** The line of a key, or with none of this table. It parses the text again, so it is for errors and displays. */
  line(key?: string): number | null {
    return lineOfKey(this.#document.source, key === undefined ? this.#path : [...this.#path, key]);
  }

  /** `problem` goes on from "file, line N, key K: ". A null key blames the table. */
  fail(key: string | null, problem: string): never {
    const name = cut(keyName(key === null ? this.#path : [...this.#path, key]), 200);
    throw new BrokenFile(this.#document.file, problem, this.line(key ?? undefined), name || null);
  }

  missing(key: string, example = '"..."'): never {
    this.fail(key, `it is missing. Add ${key} = ${example}.`);
  }

  /** Refuses any other key. */
  only(...known: string[]): this {
    const unknown = Object.keys(this.values).find((key) => !known.includes(key));
    if (unknown !== undefined) this.fail(unknown, `there is no such key. ${nearestOf(unknown, known)}`);
    return this;
  }

  text(key: string): string | undefined {
    return this.#get(key, 'text in quotes, and not empty', (value): value is string =>
      Boolean(typeof value === 'string' && value.trim()),
    );
  }

  texts(key: string): string[] | undefined {
    return this.#get(
      key,
      'a list of texts, as in ["a", "b"]',
      (value): value is string[] => Array.isArray(value) && value.every((one) => typeof one === 'string'),
    );
  }

  flag(key: string): boolean | undefined {
    return this.#get(key, 'true or false, without quotes', (value) => typeof value === 'boolean');
  }

  count(key: string, least: number, most: number): number | undefined {
    return this.#get(
      key,
      `a whole number from ${least} to ${most}`,
      (value): value is number => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
    );
  }

  /** One of `choices`, which are in lower case, however it is capitalised. */
  choice<Value extends string>(key: string, choices: readonly Value[]): Value | undefined {
    const given = this.text(key)?.trim();
    if (given === undefined) return undefined;
    return (
      choices.find((one) => one === given.toLowerCase()) ??
      this.fail(key, `it cannot be "${cut(given, 60)}". ${nearestOf(given, choices)}`)
    );
  }

  table(key: string): Table | undefined {
    const example = `a table, as under [${[...this.#path, key].filter((step) => typeof step === 'string').join('.')}]`;
    const values = this.#get(key, example, isTable);
    return values && new Table(this.#document, [...this.#path, key], values);
  }

  /** The entries under `[[key]]`. */
  tables(key: string): Table[] {
    const list = this.#get(
      key,
      `a list of tables, each under [[${key}]] with double brackets`,
      (value): value is JsonObject[] => Array.isArray(value) && value.every(isTable),
    );
    return (list ?? []).map((values, at) => new Table(this.#document, [...this.#path, key, at], values));
  }

  /** The entries under `[key.<name>]`, each with its name. */
  named(key: string): [name: string, table: Table][] {
    const outer = this.table(key);
    return outer ? Object.keys(outer.values).map((name) => [name, outer.table(name) ?? outer]) : [];
  }

  #get<Value>(key: string, expected: string, is: (value: unknown) => value is Value): Value | undefined {
    if (!Object.hasOwn(this.values, key)) return undefined;
    const value = this.values[key];
    return is(value) ? value : this.fail(key, `it must be ${expected}.`);
  }
}

function isTable(value: unknown): value is JsonObject {
  return isObject(value) && !(value instanceof Date);
}
