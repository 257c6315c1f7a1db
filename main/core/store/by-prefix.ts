import { LegionError } from '../platform/errors.ts';
import { cut } from '../platform/text.ts';
import type { Store } from './store.ts';

const MIN_PREFIX = 4;
const MAX_CANDIDATES = 10;

export interface Lookup {
  /** From code, never from a caller. */
  table: string;
  noun: string;
  /** The command that shows the ids. */
  listing: string;
}

/** The id that is `given`, or the only one that starts so. */
export function wholeId(store: Store, { table, noun, listing }: Lookup, given: string): string {
  const prefix = given.toLowerCase();
  const ids = store.column<string>(
    `SELECT id FROM ${table} WHERE id >= @prefix AND id < @prefix || '~' ORDER BY id LIMIT ${MAX_CANDIDATES + 1}`,
    { prefix },
  );
  if (!ids[0] || prefix.length < MIN_PREFIX) {
    throw new LegionError(
      'NotFound',
      `No ${noun} has the id "${cut(given, 60)}". Give a whole id or at least ${MIN_PREFIX} characters of one; \`${listing}\` shows them.`,
    );
  }
  if (ids.length === 1) return ids[0];
  const lines = ids.map((id, index) => `  ${index < MAX_CANDIDATES ? id : '... and more'}`);
  throw new LegionError('AmbiguousId', `"${given}" is ambiguous. Give more of the id:\n${lines.join('\n')}`);
}
