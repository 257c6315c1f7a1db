import { plural } from '../../platform/text.ts';
import { MAX_FILE_BYTES } from './kinds.ts';
import type { Problem } from './parse-file.ts';

export interface InventoryReport {
  files: number;
  /** New or edited since the last run. */
  changed: number;
  removed: number;
  import_edges: number;
  css_symbols: number;
  /** Scripts and style sheets that are listed, but were not parsed to their end. */
  problems: { path: string; problem: Problem }[];
  /** What is not in the inventory although no ignore file names it. */
  unlisted: { links: number; odd_names: number; unreadable: number };
}

export const PROBLEM_WORDS: Readonly<Record<Problem, string>> = {
  syntax: 'has a syntax error',
  binary: 'is binary or UTF-16',
  huge: `is over ${MAX_FILE_BYTES / 2 ** 20} MiB`,
  unreadable: 'cannot be read',
  unparsable: 'stopped the parser',
};

const NAMED = 5;

/** What a run did, as lines for a terminal or a log. */
export function describeInventory(report: InventoryReport): string[] {
  const { files, changed, removed, problems, unlisted } = report;
  const named = problems.slice(0, NAMED).map(({ path, problem }) => `${path} ${PROBLEM_WORDS[problem]}`);
  if (problems.length > NAMED) named.push(`and ${problems.length - NAMED} more`);
  const skipped = Object.entries({
    'symbolic link': unlisted.links,
    'odd file name': unlisted.odd_names,
    'unreadable path': unlisted.unreadable,
  }).flatMap(([what, count]) => (count > 0 ? [plural(count, what)] : []));
  return [
    `${plural(files, 'file')} (${changed} new or changed, ${removed} removed), ${plural(report.import_edges, 'import')}, ${plural(report.css_symbols, 'CSS symbol')}`,
    ...(problems.length > 0
      ? [`${plural(problems.length, 'file')} not fully parsed: ${named.join('; ')}`]
      : []),
    ...(skipped.length > 0 ? [`skipped: ${skipped.join(', ')}`] : []),
  ];
}
