import MiniSearch, { type Query } from 'minisearch';
import { noteTerms } from '../../memory/terms.ts';
import type { Entry } from './entries.ts';

export interface Match {
  entry: Entry;
  /** The entry's terms that the query matched. */
  terms: string[];
}

const FIELDS = ['title', 'detail', 'keywords'] as const;
/** What the first entry gains over the last, which settles near ties for the newer. */
const RECENCY = 0.3;

/** The entries of one kind, and their index, which catches up with them when it is needed. */
export class Shelf {
  #entries: readonly Entry[];
  #indexed = new Map<string, { entry: Entry; rank: number }>();
  #isIndexed = false;
  readonly #index = new MiniSearch<Entry>({
    fields: [...FIELDS],
    tokenize: noteTerms,
    processTerm: (term) => term,
    searchOptions: { tokenize: (term) => [term], prefix: true, boost: { title: 2 } },
  });

  constructor(entries: readonly Entry[] = []) {
    this.#entries = entries;
  }

  get entries(): readonly Entry[] {
    return this.#entries;
  }

  replace(entries: readonly Entry[]): void {
    this.#entries = entries;
    this.#isIndexed = false;
  }

  /** Indexes only what is new or changed. */
  catchUp(): void {
    if (this.#isIndexed) return;
    const before = this.#indexed;
    const now = new Map(this.#entries.map((entry, rank) => [entry.id, { entry, rank }]));
    const isIn = (shelved: typeof now, entry: Entry) =>
      FIELDS.every((field) => shelved.get(entry.id)?.entry[field] === entry[field]);
    for (const { entry } of before.values()) if (!isIn(now, entry)) this.#index.remove(entry);
    for (const { entry } of now.values()) if (!isIn(before, entry)) this.#index.add(entry);
    this.#indexed = now;
    this.#isIndexed = true;
  }

  /** The best first. */
  search(query: Query, limit: number): Match[] {
    this.catchUp();
    const indexed = this.#indexed;
    const boostDocument = (id: string) => 1 + RECENCY * (1 - (indexed.get(id)?.rank ?? 0) / indexed.size);
    return this.#index
      .search(query, { boostDocument })
      .slice(0, limit)
      .flatMap(({ id, terms }) => {
        const entry = indexed.get(id)?.entry;
        return entry ? [{ entry, terms }] : [];
      });
  }
}
