import type { Core } from '../../operation/context.ts';
import type { Store } from '../../store/store.ts';

/** The one row of `link_state`. */
export type LinkState = {
  /** The process that is connected, to which server and since when. */
  pid: number | null;
  server: string | null;
  since: string | null;
  /** 1 while rows flow over that connection. */
  replicating: number;
  last_error: string | null;
  last_error_at: string | null;
  notice: string | null;
  notice_at: string | null;
  last_sent_at: string | null;
  last_received_at: string | null;
  /** The origin, the key and the Legion for which the rest holds. */
  node: string | null;
  key_id: string | null;
  reader: string | null;
  /** Who wrote the last mark that is known to be stored, and who may have written one since. */
  run: string | null;
  next_run: string | null;
  mark_seq: number;
  /** 1 until every row has been sent. */
  refilling: number;
  /** For each stream, how far it has been read, and how many messages were left then. */
  rows_seq: number;
  rows_pending: number;
  samples_seq: number;
  samples_pending: number;
};

export function readLinkState(store: Store): LinkState {
  const state = store.get<LinkState>('SELECT * FROM link_state');
  if (!state) throw new Error('The store has lost its link_state row');
  return state;
}

/** `isNews` tells the live views. */
export function saveLinkState({ store }: Core, fields: Partial<LinkState>, isNews = true): void {
  store.write((tx) => {
    const columns = Object.keys(fields).map((name) => `${name} = @${name}`);
    tx.run(`UPDATE link_state SET ${columns.join()}`, fields);
    if (isNews) tx.changed('link_state', '');
  });
}

/** This store as a node, and how far it has sent its change log: null before it first synced. */
export function readOrigin(store: Store): { node: string; sent_seq: number | null } {
  const origin = store.get<{ node: string; sent_seq: number | null }>(
    'SELECT id AS node, sent_seq FROM origin',
  );
  if (!origin) throw new Error('The store has lost its origin row');
  return origin;
}

/** Moves cursors on, unless a restore has made this store another node, of which they would be untrue. */
export function advance(
  core: Core,
  node: string,
  { sent_seq, ...fields }: Partial<LinkState> & { sent_seq?: number },
  isNews = false,
): void {
  core.store.write((tx) => {
    if (readOrigin(core.store).node !== node) throw new Error('the store was replaced');
    if (sent_seq !== undefined) tx.run('UPDATE origin SET sent_seq = @sent_seq', { sent_seq });
    saveLinkState(core, { ...fields, node }, isNews);
  });
}
