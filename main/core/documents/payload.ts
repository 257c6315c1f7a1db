import { printParseErrorCode, visit } from 'jsonc-parser';
import { LegionError } from '../platform/errors.ts';
import { isObject } from '../platform/jsonl.ts';
import { cut, preview } from '../platform/text.ts';

export const MAX_DEPTH = 64;

/** JSON text and what it means. The text is what gets stored, so no number is rounded and no key moves. */
export interface Payload {
  text: string;
  value: unknown;
}

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not a JSON value. Keys and strings take straight double quotes',
  PropertyNameExpected: 'a key in double quotes is expected. JSON allows no comma before }',
  ValueExpected: 'a value is expected. JSON allows no comma before ]',
  ColonExpected: 'a colon is expected',
  CommaExpected: 'a comma is expected',
  CloseBraceExpected: 'a closing } is expected',
  CloseBracketExpected: 'a closing ] is expected',
  EndOfFileExpected: 'there is more after the end of the first value',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'the string is not closed on its line',
  InvalidEscapeCharacter: 'the string has an unknown escape. Write a backslash as \\\\',
  InvalidCharacter: 'the string holds a tab or another control character. Escape it',
};

/** Strict JSON. It also refuses a repeated key, where `JSON.parse` would silently drop a value. */
export function parsePayload(given: string): Payload {
  const text = given.replace(/^\uFEFF/, '').toWellFormed();
  if (text.trim() === '')
    throw new LegionError('InvalidInput', 'The payload is empty. Give JSON in a file or on standard input.');

  const refuse = (cause: string, line: number, column: number) => {
    const place = `line ${line + 1}, column ${column + 1}`;
    throw new LegionError('InvalidInput', `The payload cannot be read as JSON at ${place}: ${cause}.`);
  };
  const open: Set<string>[] = [];
  const begin = (_offset: number, _length: number, line: number, column: number) => {
    if (open.push(new Set()) > MAX_DEPTH) refuse(`it nests deeper than ${MAX_DEPTH} levels`, line, column);
  };
  const end = () => void open.pop();
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key, _offset, _length, line, column) {
        if (open.at(-1)?.has(key))
          refuse(`the key ${JSON.stringify(cut(key, 60))} comes twice`, line, column);
        open.at(-1)?.add(key);
      },
      onError(code, _offset, _length, line, column) {
        refuse(CAUSES[printParseErrorCode(code)] ?? 'the value is malformed', line, column);
      },
    },
    { disallowComments: true },
  );
  return { text: text.trim(), value: JSON.parse(text) };
}

/** A field of an object that holds some text, trimmed. */
export function textAt(value: unknown, field: string): string | undefined {
  const found = isObject(value) && value[field];
  return (typeof found === 'string' && found.trim()) || undefined;
}

export function metaAt(value: unknown, field: string): string | undefined {
  return isObject(value) ? textAt(value.meta, field) : undefined;
}

export function titleOf(value: unknown): string | null {
  const title = textAt(value, 'title') ?? metaAt(value, 'title') ?? textAt(value, 'name');
  return title ? preview(title, 200) : null;
}
