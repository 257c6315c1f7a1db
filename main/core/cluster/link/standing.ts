import type { LinkState } from './state.ts';

// After each batch a node writes a mark, on a subject that is its alone. A log loses only its end, so while
// the mark is there, so is all that came before. A mark names a run: `<count>.<random>`, new with each start.

/** What a node finds on its own mark's subject. `run` is null when that cannot be read. */
export interface FoundMark {
  seq: number;
  run: string | null;
}

export interface Findings {
  node: string;
  key_id: string;
  sent_seq: number | null;
  mark: FoundMark | null;
  /** The end of the stream of rows. */
  last_seq: number;
}

/**
 * `new`: this store has not synced as this node with this key. `lost`: the server lacks something that it had.
 * `twin`: another store writes as this node.
 */
export type Standing = 'known' | 'new' | 'lost' | 'twin';

export const countOf = (run: string | null) => Number.parseInt(run ?? '0', 10);

export function standingOf(state: LinkState, { node, key_id, sent_seq, mark, last_seq }: Findings): Standing {
  const isOwn = Boolean(mark?.run) && [state.run, state.next_run].includes(mark?.run ?? null);
  // An earlier run's mark is from a server that was set back.
  if (mark?.run && !isOwn && countOf(mark.run) >= Math.max(1, countOf(state.run))) return 'twin';
  if (state.node !== node || state.key_id !== key_id || sent_seq === null) return 'new';
  if (state.mark_seq === 0) return 'new';
  return mark && isOwn && mark.seq >= state.mark_seq && last_seq >= state.rows_seq ? 'known' : 'lost';
}
