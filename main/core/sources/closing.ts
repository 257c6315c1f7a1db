import { parseBlocks } from './markdown.ts';

const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+(?:(?<slug>[\w-]{1,100}\/[\w.-]{1,100})?#|https?:\/\/[^\s/]{1,255}\/(?<linked>[\w-]{1,100}\/[\w.-]{1,100})\/issues\/)(?<number>[1-9]\d{0,14})\b/gi;
/** Code, and the comments in which a template shows how to write a keyword. */
const QUOTED = /`[^`]*`|<!--(?:(?!<!--).)*?-->/gs;

/** The issues of `slug` that a pull request's body says it closes. */
export function closedBy(body: string, slug: string): number[] {
  const numbers = parseBlocks(body)
    .blocks.filter(({ kind }) => kind !== 'other')
    .flatMap(({ text }) => [...text.replace(QUOTED, '\n').matchAll(CLOSING)])
    .filter(({ groups }) => (groups?.slug ?? groups?.linked ?? slug).toLowerCase() === slug.toLowerCase())
    .map(({ groups }) => Number(groups?.number));
  return [...new Set(numbers)];
}
