import MarkdownIt from 'markdown-it';

/** A piece of a body: a top-level heading, the text of one list item at any depth, or any other block. */
export type Block = { line: number; text: string } & (
  | { kind: 'heading'; depth: number }
  | { kind: 'item' | 'paragraph' | 'other' }
  /** A code fence or a comment that runs to the end of the body. */
  | { kind: 'unclosed' }
);

/** A list and its item are two of the parser's levels. Past its limit it would drop the rest without a word. */
export const MAX_DEPTH = 32;
const MAX_LEVEL = 2 * MAX_DEPTH + 1;

// Only blocks matter here.
const parser = new MarkdownIt().disable(['inline', 'reference']);
// HTML is on only where a comment opens. A pasted <img> would otherwise swallow the heading under it.
parser.block.ruler.before(
  'html_block',
  'only_comments',
  ({ src, bMarks, tShift }, line) => {
    parser.set({ html: src.startsWith('<!--', (bMarks[line] ?? 0) + (tShift[line] ?? 0)) });
    return false;
  },
  { alt: ['paragraph', 'blockquote'] },
);

/** A line of nothing but tags, such as `</details>`, is not the wrapped end of the item above it. */
const ONLY_TAGS = /^(?:<\/?[a-z]+(?: [^<>\r\n]*|\/)?> *)+$/gim;
/** With a no-break space after it, as a web page pastes it, an item would join the one above. */
const PASTED_MARKER = /^([ \t]*(?:[-*+]|\d{1,9}[.)]|#{1,6}))[\u00a0\u2000-\u200a\u202f\u3000][^\S\r\n]*/gm;

/** The blocks of a body, in order. `tooDeep` says that some may be missing. */
export function parseBlocks(body: string): { blocks: Block[]; tooDeep: boolean } {
  const tokens = parser.parse(
    body
      .replace(/^\uFEFF/, '')
      .replace(ONLY_TAGS, ' ')
      .replace(PASTED_MARKER, '$1 '),
    {},
  );
  const blocks: Block[] = [];
  const items: Block[] = [];
  for (const [index, { type, content: text, map }] of tokens.entries()) {
    const line = (map?.[0] ?? 0) + 1;
    const [item, opener] = [items.at(-1), tokens[index - 1]];
    if (type === 'list_item_open') {
      const opened: Block = { kind: 'item', line, text: '' };
      items.push(opened);
      blocks.push(opened);
    } else if (type === 'list_item_close') items.pop();
    else if (text === '') continue;
    else if (item) item.text += ` ${text}`;
    else if (opener?.type === 'heading_open' && opener.level === 0)
      blocks.push({ kind: 'heading', depth: Number(opener.tag[1]), line, text });
    else if (isUnclosed(type, text, map)) blocks.push({ kind: 'unclosed', line, text });
    else blocks.push({ kind: opener?.type === 'paragraph_open' ? 'paragraph' : 'other', line, text });
  }
  return { blocks, tooDeep: tokens.some(({ level }) => level > MAX_LEVEL) };
}

function isUnclosed(type: string, text: string, lines: readonly number[] | null): boolean {
  if (type === 'html_block') return !text.includes('-->');
  const [first = 0, end = 0] = lines ?? [];
  // A closed fence is two lines longer than its text.
  return type === 'fence' && end - first < text.replace(/\n$/, '').split('\n').length + 2;
}
