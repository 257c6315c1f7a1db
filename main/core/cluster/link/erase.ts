import { JetStreamApiError } from '@nats-io/jetstream';
import type { Store } from '../../store/store.ts';
import type { Parcel } from '../rows/index.ts';
import type { Link } from './connect.ts';
import { addressFor, addressIn, type Lane, lastOn, markOf, STREAMS } from './streams.ts';

/** Those of the parcels whose rows were deleted for good, and not only pruned. */
export function forgottenAmong<Item extends Parcel>(store: Store, parcels: readonly Item[]): Item[] {
  const sql = 'SELECT key FROM deletions WHERE key IN (SELECT value FROM json_each(@keys))';
  const deleted = new Set(store.column(sql, { keys: JSON.stringify(parcels.map(({ key }) => key)) }));
  return parcels.filter(({ key }) => deleted.has(key));
}

export async function eraseMessage({ jsm }: Link, lane: Lane, seq: number): Promise<void> {
  await jsm.streams.deleteMessage(STREAMS[lane], seq).catch((error: unknown) => {
    // The server's answer: another node was quicker, or the operator forbids deleting.
    if (!(error instanceof JetStreamApiError)) throw error;
  });
}

/** Takes every node's copy of these rows off the server. A purge by subject would scan the stream for each. */
export async function eraseRows(link: Link, parcels: readonly Parcel[]): Promise<void> {
  if (parcels.length === 0) return;
  const { state } = await link.jsm.streams.info(STREAMS.rows, { subjects_filter: markOf('*') });
  for (const subject of Object.keys(state.subjects ?? {})) {
    const { node } = addressIn('rows', subject);
    const erasing = parcels.map(async (parcel) => {
      const address = { ...addressFor(link, parcel), node };
      for (let part = 0; ; part++) {
        const message = await lastOn(link, { ...address, part });
        if (message) await eraseMessage(link, address.lane, message.seq);
        else if (part > 0) return;
      }
    });
    await Promise.all(erasing);
  }
}
