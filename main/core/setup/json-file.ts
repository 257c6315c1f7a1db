import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { LegionError } from '../platform/errors.ts';
import { readTextIfExists } from '../platform/files.ts';
import { isObject } from '../platform/jsonl.ts';

export type JsonPath = readonly string[];

/** Someone else's JSON file, edited in place so that its order, spacing and line ends survive. */
export class JsonFile {
  readonly file: string;
  readonly existed: boolean;
  readonly #original: string;
  #text: string;

  constructor(file: string) {
    const source = readTextIfExists(file);
    this.file = file;
    this.existed = source !== undefined;
    this.#original = this.#text = source?.trim() ? source : '{}\n';
    const errors: ParseError[] = [];
    const value: unknown = parse(this.#text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (error) {
      const line = this.#text.slice(0, error.offset).split('\n').length;
      throw this.invalid(`is not valid JSON (line ${line}: ${printParseErrorCode(error.error)})`);
    }
    if (!isObject(value)) throw this.invalid('is not a JSON object');
  }

  get text(): string {
    return this.#text;
  }

  get changed(): boolean {
    return this.#text !== this.#original;
  }

  get(path: JsonPath): unknown {
    return path.reduce<unknown>(
      (value, key) => (isObject(value) ? value[key] : undefined),
      parse(this.#text),
    );
  }

  /** Undefined removes the key. */
  set(path: JsonPath, value: unknown): void {
    if (JSON.stringify(this.get(path)) === JSON.stringify(value)) return;
    const parent = this.get(path.slice(0, -1));
    if (parent !== undefined && !isObject(parent))
      throw this.invalid(`has a "${path.slice(0, -1).join('.')}" that is not an object`);
    const indent = /^[ \t]+(?=")/m.exec(this.#original)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
    // Formatting would spread an object that is on one line, which one string in place of another does not need.
    const isSwap = typeof value === 'string' && typeof this.get(path) === 'string';
    this.#text = applyEdits(
      this.#text,
      modify(this.#text, [...path], value, isSwap ? {} : { formattingOptions }),
    );
  }

  invalid(problem: string): LegionError {
    return new LegionError(
      'BadConfig',
      `${this.file} ${problem}, so it was left alone. Mend it and try again.`,
    );
  }
}
