import type { Core } from '../../operation/context.ts';
import type { PaletteInput } from '../schemas.ts';
import { currentShelves } from './catalogue.ts';
import type { StoredKind } from './entries.ts';
import { type Marked, marked } from './marks.ts';
import { queryOf, wordsOf } from './query.ts';
import { type Match, Shelf } from './shelf.ts';

type Kind = 'action' | StoredKind;

interface Hit {
  id: string;
  title: Marked;
  detail: Marked;
  at: string | null;
}

export interface Group {
  kind: Kind;
  hits: Hit[];
}

const PER_GROUP = 5;
const RECENT = 3;
/** With this many matches for what was typed, guesses at what was meant would only be noise. */
const ENOUGH = 3;

/** What matches as it is typed, by kind. With nothing typed, the newest of each. */
export function searchPalette(core: Core, input: PaletteInput): { query: string; groups: Group[] } {
  return { query: input.query, groups: groupsFor(core, input) };
}

function groupsFor(core: Core, { query, actions }: PaletteInput): Group[] {
  const stored = currentShelves(core);
  if (query === '') return recent(stored);
  const words = wordsOf(query);
  if (words.length === 0) return [];

  const offered = new Shelf(actions.map((action) => ({ ...action, detail: '', at: null })));
  const shelves: [Kind, Shelf][] = [['action', offered], ...stored];
  const find = (forgiving: boolean) =>
    shelves.flatMap(([kind, shelf]) =>
      shelf.search(queryOf(words, forgiving), PER_GROUP).map((match) => ({ kind, ...match })),
    );
  const id = query.toLowerCase();
  const named = shelves.flatMap(([kind, { entries }]) =>
    entries
      .filter((entry) => entry.id.toLowerCase() === id)
      .map((entry) => ({ kind, entry, terms: words.flat() })),
  );
  const exact = [...named, ...find(false).filter(({ entry }) => !named.some((one) => one.entry === entry))];
  const isNew = ({ entry }: Match) => !exact.some((match) => match.entry === entry);
  const matches = exact.length >= ENOUGH ? exact : [...exact, ...find(true).filter(isNew)];
  const groups = [...Map.groupBy(matches, ({ kind }) => kind)].map(([kind, own]) => ({
    kind,
    hits: own.slice(0, PER_GROUP).map((match) => hitOf(match, words.flat())),
  }));
  // Enter takes the first row: what was named by its id, then a match in a title, then one beside it, then a guess.
  const rank = ({ kind, hits: [best] }: Group) => {
    if (named[0]?.kind === kind) return 0;
    if (!exact.some((match) => match.kind === kind)) return 3;
    return kind === 'action' || best?.title[1] ? 1 : 2;
  };
  return groups.sort((a, b) => rank(a) - rank(b));
}

function recent(shelves: ReadonlyMap<StoredKind, Shelf>): Group[] {
  // The palette has just opened. The indexes are built after this reply, while the first letter is on its way.
  for (const shelf of shelves.values()) setImmediate(() => shelf.catchUp()).unref();
  return [...shelves]
    .filter(([kind, { entries }]) => kind !== 'agent' && entries.length > 0)
    .map(([kind, { entries }]) => ({
      kind,
      hits: entries.slice(0, RECENT).map((entry) => hitOf({ entry, terms: [] }, [])),
    }));
}

function hitOf({ entry: { id, title, detail, at }, terms }: Match, typed: readonly string[]): Hit {
  return { id, title: marked(title, terms, typed), detail: marked(detail, terms, typed), at };
}
