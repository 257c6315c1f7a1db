import {
  DiscardPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  type StreamConfig,
  type StreamInfo,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { DAY } from '../../platform/clock.ts';
import type { Parcel } from '../rows/index.ts';
import { type Link, raiseReplicas } from './connect.ts';
import { blind } from './seal.ts';

// Each stream keeps the last message of a subject, and a subject is one row as one node has it. So the
// server holds the team's present state, and a new machine needs no peer to be online.

/** Samples churn and expire, so they have a stream of their own. */
export type Lane = 'rows' | 'samples';
export const LANES: readonly Lane[] = ['rows', 'samples'];
export const STREAMS: Readonly<Record<Lane, string>> = { rows: 'LEGION_ROWS', samples: 'LEGION_SAMPLES' };
const MAX_AGE: Readonly<Record<Lane, number>> = { rows: 0, samples: 7 * DAY };

/** Stands where a row's name would, in the subject of a node's mark. */
export const MARK = 'mark';

/** A subject, taken apart. Part 0 is the row, or the head of a row whose parts count from 1. */
export interface Address {
  lane: Lane;
  row: string;
  node: string;
  part: number;
}

export const subjectOf = ({ lane, row, node, part }: Address) => `legion.${lane}.${row}.${node}.${part}`;

/** Anyone who can publish can make up a subject, so only the shape of an origin is taken as a node. */
export function addressIn(lane: Lane, subject: string): Address {
  const [, , row = '', node = '', part] = subject.split('.');
  return { lane, row, node: /^[0-9a-f]{16}$/.test(node) ? node : 'unknown', part: Number(part) };
}

export function addressFor({ keys, node }: Link, { table, key }: Parcel): Address {
  return {
    lane: table.endsWith('_samples') ? 'samples' : 'rows',
    row: blind(keys, table, key),
    node,
    part: 0,
  };
}

export const markOf = (node: string) => subjectOf({ lane: 'rows', row: MARK, node, part: 0 });

/** What `request` gives, or null when the server answers that there is no such thing. */
export function unlessMissing<Value>(request: Promise<Value>): Promise<Value | null> {
  const missing: number[] = [JetStreamApiCodes.StreamNotFound, JetStreamApiCodes.ConsumerNotFound];
  return request.catch((error: unknown) => {
    if (error instanceof JetStreamApiError && missing.includes(error.code)) return null;
    throw error;
  });
}

/** Makes the stream unless it is there. Limits that an operator has put on it stay. */
export async function openStream(link: Link, lane: Lane): Promise<StreamInfo> {
  const config = {
    name: STREAMS[lane],
    subjects: [`legion.${lane}.>`],
    max_msgs_per_subject: 1,
    // Under a limit that an operator sets, the default would drop the oldest rows without a word.
    discard: DiscardPolicy.New,
    max_age: nanos(MAX_AGE[lane]),
    num_replicas: link.replicas,
  } satisfies Partial<StreamConfig>;
  const { streams } = link.jsm;
  const info = (await unlessMissing(streams.info(config.name))) ?? (await streams.add(config));
  await raiseReplicas(link, info);
  return info;
}

export function lastOn({ jsm }: Link, address: Address) {
  return jsm.streams.getMessage(STREAMS[address.lane], { last_by_subj: subjectOf(address) });
}
