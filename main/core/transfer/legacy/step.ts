import type { Transaction } from '../../store/store.ts';
import type { Move } from './move.ts';
import type { OldRow } from './row.ts';

export interface Change {
  is: 'added' | 'updated';
  write(tx: Transaction): void;
  /** Runs after every `write` of its batch. Other statements between two make FTS5 write a segment for each. */
  index?(tx: Transaction): void;
}

/** What becomes of one row. Deciding writes nothing, so a dry run is the same decisions without `write`. */
export type Decision = Change | { is: 'known' } | { is: 'skipped'; reason: string };

export const KNOWN: Decision = { is: 'known' };
export const skipped = (reason: string): Decision => ({ is: 'skipped', reason });

/** How one of the Rust Legion's tables comes in. */
export interface Step {
  table: string;
  /** The column that names a row in the report, and the one that orders the rows. */
  key: string;
  time: string;
  /** Our tables that it writes, for the change log. */
  writes: readonly string[];
  /** What a daemon writes by itself. It is no reason to offer another import. */
  routine?: true;
  /** For what is not in the database. */
  rows?(move: Move): Iterable<OldRow>;
  /** Gives the decision for each row that is not a tombstone. A row's getters throw when it is unfit. */
  begin(move: Move): (row: OldRow) => Decision;
}
