import { isScalar, visit } from 'yaml';
import { parseMatter } from '../../../memory/identity/frontmatter.ts';

export interface Frontmatter {
  /** Text values by key in lower case, at whatever depth: `type` may stand under `metadata`. */
  fields: Map<string, string>;
  /** Without the frontmatter. */
  lines: string[];
}

const KEY = /^([\w-]+)\s*:(?:\s|$)/;
const isRule = (line: string | undefined) => line?.trim() === '---';
const asTitle = (line: string) => line.replace(/^\s*#*\s*(?=\S)/, '# ');

/** Takes the YAML block off the top of a file, or from under its title. */
export function splitFrontmatter(lines: string[]): Frontmatter {
  const [top = -1, second = -1] = [...lines.keys()].filter((at) => lines[at]?.trim());
  const open = isRule(lines[top]) ? top : second;
  const close = lines.findIndex((line, at) => at > open && isRule(line));
  const block = isRule(lines[open]) && close > 0 ? lines.slice(open + 1, close) : [];
  if (!KEY.test(block.find((line) => !/^\s*(#|$)/.test(line)) ?? '')) return { fields: new Map(), lines };
  // Key by key, so that one that is not valid hides no other.
  const pairs = block
    .join('\n')
    .replaceAll('\u00a0', ' ')
    .split(/\n(?=[\w-]+\s*:)/)
    .flatMap(pairsIn);
  return {
    fields: new Map(pairs.map(([key, value]) => [key.toLowerCase(), value.replace(/\s+/g, ' ').trim()])),
    lines: [...lines.slice(0, open).map(asTitle), ...lines.slice(close + 1)],
  };
}

/** What is not YAML, such as an unquoted description with a colon in it, is taken as it stands. */
function pairsIn(entry: string): [key: string, value: string][] {
  const document = parseMatter(entry);
  // In `fixed in #42`, the rest is no comment to whoever wrote it.
  if (!document || /^[\w-]+: +[^"'>|\n ].* #/.test(entry))
    return [[KEY.exec(entry)?.[1] ?? '', entry.replace(KEY, '')]];
  const pairs: [string, string][] = [];
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(value)) pairs.push([String(key), String(value.value)]);
    },
  });
  return pairs;
}
