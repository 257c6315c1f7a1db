import { parseBlocks } from './markdown.ts';

export interface Sections {
  preamble: string;
  sections: { heading: string; content: string }[];
}

const MARK = '## ';

/** Splits a body at its `## ` headings. The preamble and each mark, heading and content, joined, are the body. */
export function splitSections(body: string): Sections {
  const afterBreaks = [...body.matchAll(/\r\n?|\n/g)].map((match) => match.index + match[0].length);
  const lineStarts = [body.startsWith('\uFEFF') ? 1 : 0, ...afterBreaks];
  const starts = parseBlocks(body)
    .blocks.flatMap(({ kind, line }) => (kind === 'heading' ? (lineStarts[line - 1] ?? []) : []))
    .filter((at) => body.startsWith(MARK, at));
  return {
    preamble: body.slice(0, starts[0]),
    sections: starts.map((start, index) => {
      const section = body.slice(start + MARK.length, starts[index + 1]);
      const [heading = ''] = section.split(/[\r\n]/, 1);
      return { heading, content: section.slice(heading.length) };
    }),
  };
}
