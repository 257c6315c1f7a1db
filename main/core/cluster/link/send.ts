import { randomUUID } from 'node:crypto';
import { stamp } from '../../platform/clock.ts';
import { newestChange } from '../../store/follow.ts';
import { everything, type Parcel, unsent } from '../rows/index.ts';
import { eraseRows, forgottenAmong } from './erase.ts';
import type { Run } from './greet.ts';
import { publishParcels } from './messages.ts';
import { advance, readLinkState, readOrigin } from './state.ts';
import { addressFor } from './streams.ts';

const BATCH = 200;
/** A cursor that moves over nothing to send is written only after this many places. So is a mark, after reading. */
const SLACK = 1000;

interface Refill {
  id: string;
  batches: Iterator<Parcel[]>;
  batch: IteratorResult<Parcel[]>;
}

/** Outlasts a connection, so that a large store gets through a link that keeps breaking. */
const unfinished = (): { refill?: Refill } => ({});

/** Sends every row, when the greeting or a damaged message has asked for that. */
export async function refill(run: Run, signal: AbortSignal): Promise<void> {
  const { core, link } = run;
  if (!readLinkState(core.store).refilling) return;
  const kept = core.store.kept(unfinished);
  if (run.isAfresh || !kept.refill) {
    // What changes from here on is sent afterwards, from the log. What it holds unsent may be a forget.
    advance(core, link.node, { sent_seq: readOrigin(core.store).sent_seq ?? newestChange(core.store) });
    const batches = everything(core)[Symbol.iterator]();
    kept.refill = { id: randomUUID(), batches, batch: batches.next() };
  }
  const progress = kept.refill;
  while (!progress.batch.done) {
    signal.throwIfAborted();
    await publishParcels(link, progress.batch.value, progress.id);
    await run.mark();
    // A generator that throws is over, and would pass for a finished one.
    kept.refill = undefined;
    progress.batch = progress.batches.next();
    kept.refill = progress;
  }
  kept.refill = undefined;
  advance(core, link.node, { refilling: 0, last_sent_at: stamp(core.clock()) }, true);
}

/** Sends what the change log holds, and then each time that `changed` resolves. It returns early when a new greeting is needed. */
export async function keepSending(
  run: Run,
  changed: () => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const { core, link } = run;
  let saved = readOrigin(core.store).sent_seq ?? 0;
  for (let cursor = saved; !signal.aborted; ) {
    const { parcels, upTo } = unsent(core, cursor, BATCH);
    const hasRows = await send(run, parcels, upTo);
    const { rows_seq, mark_seq } = readLinkState(core.store);
    if (hasRows || rows_seq > mark_seq + SLACK) await run.mark();
    // A sample goes each minute, so even an idle node notices a stream that was emptied under it.
    else if (parcels.length > 0 && !(await run.isMarked())) return;
    if (parcels.length > 0 || upTo > saved + SLACK) {
      const sent = parcels.length > 0 && { last_sent_at: stamp(core.clock()) };
      advance(core, link.node, { sent_seq: upTo, ...sent }, hasRows);
      saved = upTo;
    }
    if (upTo === cursor) await changed();
    cursor = upTo;
  }
}

/** Gives whether anything but samples went. */
async function send({ core, link }: Run, parcels: Parcel[], upTo: number): Promise<boolean> {
  const isRow = (parcel: Parcel) => addressFor(link, parcel).lane === 'rows';
  const gone = parcels.filter(({ body }) => body === null);
  const forgotten = forgottenAmong(core.store, gone);
  // A pruned row is written over with an empty one. A sample lapses by itself.
  const isWritten = (parcel: Parcel) =>
    parcel.body !== null || (isRow(parcel) && !forgotten.includes(parcel));
  await publishParcels(link, parcels.filter(isWritten), String(upTo));
  await eraseRows(link, forgotten);
  return parcels.some(isRow);
}
