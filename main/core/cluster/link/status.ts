import type { Core } from '../../operation/context.ts';
import { findResident } from '../../watch/resident.ts';
import { countUnsent } from '../rows/index.ts';
import { listRefusals, type Refusal } from './refusals.ts';
import { deriveKeys } from './seal.ts';
import { readSyncSetup } from './settings.ts';
import { readLinkState, readOrigin } from './state.ts';

/** How this machine's link stands. It holds no secret. */
export interface LinkStatus {
  /** `broken`: cluster.toml cannot be followed. `stopped`: sync is on, and no daemon or app runs. */
  state: 'off' | 'broken' | 'stopped' | 'disconnected' | 'connected';
  /** What is wrong with cluster.toml. */
  problem: string | null;
  node: string;
  urls: string[];
  /** Equal on machines that have the same key. */
  key_id: string | null;
  /** While connected: to which server, and since when. */
  server: string | null;
  since: string | null;
  /** When the last connection was made, which may be over. */
  last_connected_at: string | null;
  /** Whether rows flow. A server can be connected and yet unfit, and then `last_error` says why. */
  replicating: boolean;
  /** The last failure, which may be over. */
  last_error: { message: string; at: string } | null;
  /** The last thing that was mended, such as a server that had lost its data. */
  notice: { message: string; at: string } | null;
  /** Changes made here that the server does not have yet. */
  unsent: number;
  /** Whether the whole store is still to be sent, beside `unsent`. */
  refilling: boolean;
  /** Messages left to read, when the server was last heard. */
  pending: number;
  /** Places in the stream of rows: how far this node has read, and where what it has sent ends. */
  read_seq: number;
  published_seq: number;
  last_sent_at: string | null;
  last_received_at: string | null;
  refusals: Refusal[];
}

/** Reads the store and cluster.toml, and never the network. */
export function readLinkStatus({ store, config }: Core): LinkStatus {
  const setup = readSyncSetup(config);
  const settings = setup.state === 'on' ? setup.settings : null;
  const link = readLinkState(store);
  const { node, sent_seq } = readOrigin(store);
  const resident = settings && findResident(config.paths);
  const isConnected = resident?.pid === link.pid;
  const running = isConnected ? 'connected' : 'disconnected';
  const dated = (message: string | null, at: string | null) => (message && at ? { message, at } : null);
  return {
    state: setup.state === 'on' ? (resident ? running : 'stopped') : setup.state,
    problem: setup.state === 'broken' ? setup.problem : null,
    node,
    urls: settings?.urls ?? [],
    key_id: settings && deriveKeys(settings.secret).id,
    server: isConnected ? link.server : null,
    since: isConnected ? link.since : null,
    last_connected_at: link.since,
    replicating: isConnected && link.replicating === 1,
    last_error: dated(link.last_error, link.last_error_at),
    notice: dated(link.notice, link.notice_at),
    unsent: sent_seq === null ? 0 : countUnsent(store, sent_seq),
    refilling: settings !== null && (sent_seq === null || link.node !== node || link.refilling === 1),
    pending: link.rows_pending + link.samples_pending,
    read_seq: link.rows_seq,
    published_seq: link.mark_seq,
    last_sent_at: link.last_sent_at,
    last_received_at: link.last_received_at,
    refusals: listRefusals(store),
  };
}
