import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTaskListItemFromMarkdown } from 'mdast-util-gfm-task-list-item';
import { gfmTable } from 'micromark-extension-gfm-table';
import { gfmTaskListItem } from 'micromark-extension-gfm-task-list-item';
import type { Options } from 'react-markdown';
import { hrefOf } from '../host/route.ts';

type Plugin = Extract<NonNullable<Options['remarkPlugins']>[number], (...args: never) => unknown>;

interface Node {
  type: string;
  value?: string;
  url?: string;
  spread?: boolean | null;
  children?: Node[];
}

const ID = '[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}';
const LINKABLE = new RegExp(`(https?://[^\\s<>"]*[^\\s<>"'.,;:!?)\\]]|\\b${ID}\\b)`);
const ID_LINK = new RegExp(`^#/memory/${ID}$`);

/** The address that a link may have: the web, or a reflection. Null for any other. */
export function safeUrl(url: string): string | null {
  return /^https?:\/\//i.test(url) || ID_LINK.test(url) ? url : null;
}

/**
 * Markdown as agents write it: with GitHub's tables and checkboxes. HTML and `[name]: value` lines are plain
 * text, and bare addresses and ids are links.
 */
export const agentMarkdown: Plugin = function () {
  Object.assign(this.data(), {
    micromarkExtensions: [
      { disable: { null: ['htmlFlow', 'htmlText', 'definition', 'setextUnderline'] } },
      gfmTable(),
      gfmTaskListItem(),
    ],
    fromMarkdownExtensions: [gfmTableFromMarkdown(), gfmTaskListItemFromMarkdown()],
  });
  return adapt;
};

function adapt(node: Node): void {
  // Then every item's text is a paragraph, which is where line breaks are kept.
  if (node.type === 'list') node.spread = true;
  if (!node.children || node.type === 'link') return;
  for (const child of node.children) adapt(child);
  node.children = node.children.flatMap((child) =>
    child.type === 'text' ? linked(child.value ?? '') : child,
  );
}

function linked(text: string): Node[] {
  return text.split(LINKABLE).map((value, index) => {
    const words = { type: 'text', value };
    if (index % 2 === 0) return words;
    return {
      type: 'link',
      url: value.startsWith('http') ? value : hrefOf('memory', value),
      children: [words],
    };
  });
}

/** Cuts a long text into pieces that join to the whole, at a line's end where there is one near. */
export function piecesOf(text: string, size: number): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    let piece = text.slice(start, start + size);
    if (start + size < text.length) {
      const line = piece.lastIndexOf('\n') + 1;
      piece = line > size / 2 ? piece.slice(0, line) : piece.replace(/(?<=.)[\ud800-\udbff]$/s, '');
    }
    pieces.push(piece);
    start += piece.length;
  }
  return pieces;
}
