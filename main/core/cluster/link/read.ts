import type { JsMsg } from '@nats-io/jetstream';
import { stamp } from '../../platform/clock.ts';
import { preview } from '../../platform/text.ts';
import { type Parcel, receive } from '../rows/index.ts';
import { consume } from './consume.ts';
import { eraseMessage, eraseRows, forgottenAmong } from './erase.ts';
import { type Run, runIn } from './greet.ts';
import { parcelIn } from './messages.ts';
import { forgiveKey, type Refused, recordRefusal } from './refusals.ts';
import { unseal } from './seal.ts';
import { advance, readLinkState } from './state.ts';
import { addressIn, type Lane, MARK, STREAMS } from './streams.ts';

/** With more left than this, the count is not worth a round trip to check. */
const FEW = 100;

/** How far a stream has been read, and how many messages are left. */
interface Place {
  seq: number;
  pending: number;
}

interface Source {
  node: string;
  seq: number;
}

/** A batch of messages, by what is to be done with them. */
interface Sorted {
  parcels: (Parcel & Source)[];
  flawed: Refused[];
  marks: Source[];
  /** This node's own messages under a key that it had before. */
  stale: number[];
  /** Someone else has written this node's mark. */
  isUsurped: boolean;
}

/** Merges a stream into the store. It returns early when a new greeting is needed. */
export async function keepReading(run: Run, lane: Lane, signal: AbortSignal): Promise<void> {
  const { core, link } = run;
  const cursor = readLinkState(core.store)[`${lane}_seq`];
  for await (const batch of consume(link, lane, cursor, signal)) {
    const sorted = await sort(run, lane, batch);
    if (sorted.isUsurped || signal.aborted) return;
    await Promise.all(sorted.stale.map((seq) => eraseMessage(link, lane, seq)));
    // From a node that sent them before it heard of the forget.
    await eraseRows(link, forgottenAmong(core.store, sorted.parcels));
    if (commit(run, lane, sorted, await placeOf(run, lane, batch.at(-1) as JsMsg))) return;
  }
}

/** 2.9 goes on counting a message that was written over, which would leave an idle node behind for good. */
async function placeOf({ link }: Run, lane: Lane, { seq, info: { pending } }: JsMsg): Promise<Place> {
  if (pending === 0 || pending > FEW) return { seq, pending };
  const { state } = await link.jsm.streams.info(STREAMS[lane]);
  return { seq, pending: Math.min(pending, Math.max(0, state.last_seq - seq)) };
}

async function sort({ link, id, firstSeq, keySeq }: Run, lane: Lane, batch: JsMsg[]): Promise<Sorted> {
  const sorted: Sorted = { parcels: [], flawed: [], marks: [], stale: [], isUsurped: false };
  for (const { subject, data, seq } of batch) {
    const address = addressIn(lane, subject);
    const { node } = address;
    const isOwn = node === link.node;
    const isEcho = isOwn && (lane === 'samples' || seq >= firstSeq);
    const opened = unseal(link.keys, subject, data);
    if (!opened.ok) {
      if (!isOwn || opened.flaw !== 'wrong-key') sorted.flawed.push({ kind: opened.flaw, node, lane, seq });
      else if (lane === 'rows' && seq > keySeq) sorted.flawed.push({ kind: 'tampered', node, lane, seq });
      else sorted.stale.push(seq);
    } else if (address.row === MARK) {
      sorted.marks.push({ node, seq });
      sorted.isUsurped ||= isEcho && runIn(opened.value) !== id;
    } else if (!isEcho) {
      const parcel = await parcelIn(link, address, opened.value);
      if (parcel && parcel.body !== null) sorted.parcels.push({ ...parcel, node, seq });
    }
  }
  return sorted;
}

/** The rows and the cursor, in one transaction. Gives whether a row of this node's must be sent again. */
function commit({ core, link }: Run, lane: Lane, { parcels, flawed, marks }: Sorted, last: Place): boolean {
  return core.store.write((tx) => {
    const now = stamp(core.clock());
    const bad = (parcels.length > 0 ? receive(core, parcels).refused : []).flatMap(({ table, key, reason }) =>
      parcels
        .filter((parcel) => parcel.table === table && parcel.key === key)
        .map(({ node, seq }): Refused => {
          return { kind: 'bad-row', node, lane, seq, detail: preview(`${table} ${key}: ${reason}`, 300) };
        }),
    );
    const refused = [...flawed, ...bad.sort((a, b) => a.seq - b.seq)].filter((one) =>
      recordRefusal(tx, one, now),
    );
    const forgiven = marks.filter((mark) => forgiveKey(tx, mark));
    // The forgery has taken the place of the server's copy.
    const isDamaged = refused.some(({ kind, node }) => kind === 'tampered' && node === link.node);
    const wasBehind = readLinkState(core.store)[`${lane}_pending`] > 0;
    const fields = {
      [`${lane}_seq`]: last.seq,
      [`${lane}_pending`]: last.pending,
      ...(parcels.length > 0 && { last_received_at: now }),
      ...(isDamaged && { refilling: 1 }),
    };
    advance(core, link.node, fields, wasBehind || refused.length + forgiven.length > 0);
    return isDamaged;
  });
}
