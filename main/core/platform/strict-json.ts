import { printParseErrorCode, visit } from 'jsonc-parser';
import { LegionError } from './errors.ts';
import { cut } from './text.ts';

const MAX_DEPTH = 64;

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

/** Names the place of a fault, and refuses a repeated key, where `JSON.parse` would silently drop a value. */
export function parseStrictJson(text: string, subject: string): unknown {
  const refuse = (cause: string, line: number, column: number) => {
    const place = `line ${line + 1}, column ${column + 1}`;
    throw new LegionError('InvalidInput', `${subject} cannot be read as JSON at ${place}: ${cause}.`);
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
      onError(code, offset, _length, line, column) {
        if (text.startsWith('```', offset))
          refuse('this is a Markdown code fence. Keep only what is between the fences', line, column);
        const cause = CAUSES[printParseErrorCode(code)] ?? 'the value is malformed';
        refuse(offset < text.length ? cause : `it ends too early: ${cause.split('.', 1)[0]}`, line, column);
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(text);
}
