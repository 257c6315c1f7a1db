import { isObject, parseLine } from '../../platform/jsonl.ts';
import type { Parcel } from '../rows/index.ts';
import type { Link } from './connect.ts';
import { blind, seal, unseal } from './seal.ts';
import { type Address, addressFor, lastOn, subjectOf } from './streams.ts';

// A row is one message, `{ table, key, body }`. One that is too large is parts, `{ version, bytes }`,
// and then a head, `{ version, parts }`, on the row's own subject.

/** Well under any usual `max_payload`, so that a batch of messages is small in memory. */
const MOST_BYTES = 128 * 1024;
/** For the seal, the headers and a part's own JSON. */
const OVERHEAD = 256;
const UNANSWERED_BYTES = 1024 * 1024;
/** A server that loses its leadership never answers, so the wait is short, with an allowance for a slow uplink. */
const answerMs = (bytesAhead: number) => 5000 + Math.ceil(bytesAhead / 16);

/** Returns once the server has stored them all. It drops a repeat of the same rows under the same `batch`. */
export async function publishParcels(link: Link, parcels: readonly Parcel[], batch: string): Promise<void> {
  const { keys, js, nc } = link;
  const room = Math.min(nc.info?.max_payload ?? MOST_BYTES, MOST_BYTES) - OVERHEAD;
  const unanswered: Promise<unknown>[] = [];
  let bytes = 0;
  async function settle(): Promise<void> {
    bytes = 0;
    await Promise.all(unanswered.splice(0));
  }
  /** Gives whether it is time to wait. Until something is awaited, messages share one write to the socket. */
  function publish(address: Address, version: string, value: unknown): boolean {
    const subject = subjectOf(address);
    const sealed = seal(keys, subject, value);
    const msgID = `${link.node}.${version}.${address.part}`;
    bytes += sealed.length;
    unanswered.push(js.publish(subject, sealed, { msgID, timeout: answerMs(bytes) }));
    return bytes > UNANSWERED_BYTES;
  }

  for (const parcel of parcels) {
    const address = addressFor(link, parcel);
    const json = JSON.stringify(parcel);
    const version = blind(keys, batch, json);
    if (Buffer.byteLength(json) <= room) {
      if (publish(address, version, parcel)) await settle();
      continue;
    }
    const text = Buffer.from(json).toString('base64');
    const parts = Math.ceil(text.length / room);
    for (let part = 1; part <= parts; part++) {
      const piece = { version, bytes: text.slice((part - 1) * room, part * room) };
      if (publish({ ...address, part }, version, piece)) await settle();
    }
    // Whoever reads a head must find its parts.
    await settle();
    publish(address, version, { version, parts });
  }
  await settle();
}

/** The row in an unsealed message. Null for a part, and for a head whose parts were replaced, since another follows. */
export async function parcelIn(link: Link, address: Address, value: unknown): Promise<Parcel | null> {
  if (!isObject(value)) return null;
  const { table, key, body = null, version, parts } = value;
  if (typeof table === 'string' && typeof key === 'string') return { table, key, body };
  if (typeof parts !== 'number') return null;
  let text = '';
  for (let part = 1; part <= parts; part++) {
    const message = await lastOn(link, { ...address, part });
    const opened = message && unseal(link.keys, message.subject, message.data);
    if (!opened?.ok || !isObject(opened.value) || opened.value.version !== version) return null;
    text += opened.value.bytes;
  }
  return parcelIn(link, address, parseLine(Buffer.from(text, 'base64').toString()));
}
