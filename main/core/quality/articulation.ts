import { normalizeLong, plural } from '../platform/text.ts';
import { EVIDENCE, entriesOf, LEAST_WORDS, passagesOf, SYMBOL, wordCount } from './prose.ts';

const LOCATORS = [EVIDENCE, SYMBOL, /\.[a-z]\w{0,9}:\d/i, /\blines? \d/i];

export interface Articulation {
  /** Empty when it passes. */
  problems: string[];
  /** The changed files that have no entry. */
  missing: string[];
  /** The `###` headings that name no changed file. */
  strays: string[];
}

/** Whether a text says something of substance about each changed file. */
export function checkArticulation(markdown: string, files: readonly string[]): Articulation {
  const { passages, unreadable } = passagesOf(markdown);
  const fileOf = fileFinder(files);
  const entries = entriesOf(passages, ({ heading }) => fileOf(heading) !== undefined);
  const byFile = Map.groupBy(entries, ({ heading }) => fileOf(heading));
  const problems = files.flatMap((file) => {
    const text = byFile
      .get(file)
      ?.map((entry) => entry.text)
      .join('\n');
    return (text === undefined ? ['it has no entry.'] : faultsOf(text)).map((fault) => `${file}: ${fault}`);
  });
  return {
    problems: problems.length > 0 ? [...unreadable, ...problems] : [],
    missing: files.filter((file) => !byFile.has(file)),
    strays: passages.flatMap(({ heading, depth }) => (depth === 3 && !fileOf(heading) ? heading : [])),
  };
}

function faultsOf(text: string): string[] {
  const words = wordCount(text);
  return [
    ...(words < LEAST_WORDS
      ? [`its entry is too thin, with ${plural(words, 'word')} of the ${LEAST_WORDS} it needs.`]
      : []),
    ...(LOCATORS.some((locator) => locator.test(text))
      ? []
      : ['its entry points at nothing. Add an "Evidence: ..." line, a path:line or "line 12".']),
  ];
}

/** The path as people write it: in backticks or bold, with `./`, escapes or Windows slashes, in either Unicode form. */
function spellingsOf(heading: string): string[] {
  const bare = heading.replace(/:$/, '').replace(/^(\*\*|`|"|)(`?)(?:\.[/\\])?(.+?):?\2\1$/, '$3');
  return [heading, bare, bare.replace(/\\([_*[\]#])/g, '$1').replaceAll('\\', '/')];
}

function fileFinder(files: readonly string[]): (heading: string) => string | undefined {
  const loosely = (file: string) => normalizeLong(file, 'NFC').toLowerCase();
  const [exact, loose] = [new Set(files), Map.groupBy(files, loosely)];
  return (heading) => {
    const spellings = spellingsOf(heading);
    return (
      spellings.find((one) => exact.has(one)) ??
      spellings.map((one) => loose.get(loosely(one))).find((found) => found?.length === 1)?.[0]
    );
  };
}

/** Entries for these files, which pass once they are filled in. */
export function articulationSkeleton(files: readonly string[]): string {
  const hint = `<!-- What you looked for here and what you found, in ${LEAST_WORDS} words or more. -->`;
  return files.map((file) => `### ${file}\n${hint}\nEvidence: <!-- path:line -->`).join('\n\n');
}
