import type { DateRange } from '../platform/dates.ts';

export type Shelf = 'hot' | 'archived' | 'both';

export interface Scope {
  /** Null for every repo. */
  repo: string | null;
  shelf: Shelf;
  range: DateRange;
}

/** What is asked of whichever process has the model. Plain data, since it may cross a socket. */
export interface Question {
  text: string;
  scope: Scope;
  /** How many of the nearest notes to give. */
  nearest: number;
  /** Notes whose cosine is wanted too, by `seq`. */
  also: number[];
}

export type Answer =
  | {
      cosines: [seq: number, cosine: number][];
      /** How many notes of the store have no vector yet. */
      pending: number;
    }
  /** `missing` is a model that was never there, as against one that is broken. */
  | { problem: string; missing: boolean };
