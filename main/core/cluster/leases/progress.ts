import type { Store } from '../../store/store.ts';
import type { Link } from '../link/connect.ts';
import { readLinkState, readOrigin } from '../link/state.ts';
import { openStream, STREAMS } from '../link/streams.ts';
import { countUnsent } from '../rows/index.ts';

// Leases and rows travel apart. These put them in order: what one holder did is read before the next acts.

/** The place to which the store must read the stream of rows, to have all that is on it now. */
export async function endOfRows(link: Link, store: Store): Promise<number> {
  let seq = (await openStream(link, 'rows')).state.last_seq;
  const { rows_seq } = readLinkState(store);
  // A message that has been erased never arrives.
  while (seq > rows_seq && !(await link.jsm.streams.getMessage(STREAMS.rows, { seq }))) seq--;
  return seq;
}

/** Whether the store has the stream of rows up to `seq`. */
export function hasRead(store: Store, seq: number): boolean {
  const { replicating, rows_seq } = readLinkState(store);
  return replicating === 1 && rows_seq >= seq;
}

/** Whether the server has the change log up to `seq`. The cursor does not move over changes that stay here. */
export function hasSent(store: Store, seq: number): boolean {
  const { sent_seq } = readOrigin(store);
  if (sent_seq === null || readLinkState(store).refilling) return false;
  return sent_seq >= seq || countUnsent(store, sent_seq) === 0;
}

/** How long to rest before another look at either, after waiting for `waitedMs`. */
export const patience = (waitedMs: number) => Math.min(1000, 5 + waitedMs / 4);
