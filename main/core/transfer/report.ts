import type { TableName } from './format/tables.ts';

/**
 * What became of a line. `updated`: it was later than the row here. `same`: it was here already. `kept`: what is
 * here differs, and stays. `deleted`: it was deleted here, and stays so.
 */
export type Outcome = 'added' | 'updated' | 'same' | 'kept' | 'deleted';

export type Counts = Record<Outcome, number>;

export const noCounts = (): Counts => ({ added: 0, updated: 0, same: 0, kept: 0, deleted: 0 });

const MOST_LISTED = 1000;

/** The first of what may be very many, and how many there were. */
export class Sample<Item> {
  readonly items: Item[] = [];
  total = 0;

  add(item: Item): void {
    if (++this.total <= MOST_LISTED) this.items.push(item);
  }
}

export interface ImportReport {
  dry_run: boolean;
  total: Counts;
  /** Posts are counted apart from the other reflections. */
  tables: Partial<Record<TableName | 'posts', Counts>>;
  /** Each place where the file and the store disagreed, and how that was settled. */
  clashes: string[];
  clash_count: number;
  /** The lines that `--skip-bad` left out. */
  skipped: { line: number; problem: string }[];
  skipped_count: number;
  /** Whether it paused wakes. */
  paused: boolean;
  /** The backup that was taken first, because something here was to be replaced or deleted. */
  backup: string | null;
}
