import { setImmediate as nextTurn } from 'node:timers/promises';
import { AckPolicy, DeliverPolicy, type JsMsg } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { DAY } from '../../platform/clock.ts';
import type { Link } from './connect.ts';
import { type Lane, STREAMS, unlessMissing } from './streams.ts';

/** One batch is one write transaction, and no more than two are ever in memory. */
const BATCH = 200;

/**
 * The stream's messages after `afterSeq`, in order and without a gap, in batches of what has arrived.
 * A batch is acknowledged when the next is asked for.
 */
export async function* consume(
  { js, jsm, node }: Link,
  lane: Lane,
  afterSeq: number,
  signal: AbortSignal,
): AsyncGenerator<JsMsg[]> {
  // The store's cursor is the truth. The last consumer may be ahead of it, or still be feeding a dead connection.
  await unlessMissing(jsm.consumers.delete(STREAMS[lane], node));
  const info = await jsm.consumers.add(STREAMS[lane], {
    durable_name: node,
    deliver_policy: DeliverPolicy.StartSequence,
    opt_start_seq: afterSeq + 1,
    ack_policy: AckPolicy.All,
    inactive_threshold: nanos(30 * DAY),
  });
  const messages = await js.consumers
    .getConsumerFromInfo(info)
    .consume({ max_messages: BATCH, threshold_messages: BATCH / 2, abort_on_missing_resource: true });
  const stop = () => messages.stop();
  signal.addEventListener('abort', stop);
  try {
    let [delivered, seq] = [0, afterSeq];
    for await (const batch of signal.aborted ? [] : arrivals(messages)) {
      if (batch.some((message) => message.info.deliverySequence !== ++delivered))
        throw new Error('a message went missing on the way');
      const fresh = batch.filter((message) => message.seq > seq);
      seq = Math.max(seq, ...batch.map((message) => message.seq));
      if (fresh.length > 0) yield fresh;
      batch.at(-1)?.ack();
    }
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}

/** Groups what comes in one turn of the event loop, so that a lone message waits for no other. */
async function* arrivals<Item>(source: AsyncIterable<Item>): AsyncGenerator<Item[]> {
  const items = source[Symbol.asyncIterator]();
  let next = items.next();
  while (!(await next).done) {
    const turn = nextTurn(null);
    const batch: Item[] = [];
    while (batch.length < BATCH) {
      const got = await Promise.race([next, turn]);
      if (!got || got.done) break;
      batch.push(got.value);
      next = items.next();
      // It is awaited, and throws, once the batch has been dealt with.
      next.catch(() => {});
    }
    await turn;
    yield batch;
  }
}
