import { hostName, type Peer, readPeers } from '../../agents/hosts.ts';
import type { Core } from '../../operation/context.ts';
import { MINUTE, span } from '../../platform/clock.ts';
import { readInstall } from '../../platform/install.ts';
import { deriveKeys } from '../link/seal.ts';
import { readClusterFile, settingsOf } from '../link/settings.ts';
import { readLinkState } from '../link/state.ts';
import { type LinkStatus, readLinkStatus } from '../link/status.ts';
import { type Summary, summarise } from './phase.ts';

const CLOCK_SLACK_MS = 2 * MINUTE;

export type PeerStatus = Pick<Peer, 'name' | 'node' | 'version' | 'heard_at' | 'clock_offset_ms'> &
  Pick<Peer, 'agents' | 'repos' | 'live' | 'hold' | 'unsent'> & {
    /** `unknown` while this machine is not connected, and so could not hear it. */
    state: 'online' | 'stopped' | 'silent' | 'unknown';
    /** The messages that it has yet to read. For one that is not online, the most that it can be. */
    lag: number;
    warnings: string[];
  };

export interface ClusterStatus extends LinkStatus, Summary {
  enabled: boolean;
  /** This machine's name. */
  instance_id: string;
  version: string;
  /** When rows last went out or came in. */
  last_sync: string | null;
  /** Whether a connection has been made since `last_error`, so that its advice is spent. */
  reconnected: boolean;
  peers: PeerStatus[];
}

/** Reads the store and cluster.toml, and never the network. */
export function clusterStatus(core: Core): ClusterStatus {
  const peers = readPeers(core);
  const isSample = core.config.env.LEGION_DEMO === '1' && peers.length > 0;
  const found = readLinkStatus(core);
  const link = found.state === 'off' ? { ...found, ...(isSample ? sampleLink(core) : unused(core)) } : found;
  const { version } = readInstall();
  return {
    enabled: link.state !== 'off',
    instance_id: hostName(core.config),
    version,
    ...summarise(link),
    ...link,
    last_sync: [link.last_sent_at, link.last_received_at].filter(Boolean).sort().at(-1) ?? null,
    reconnected: Boolean(link.since && link.last_error && link.last_error.at < link.since),
    peers: peers.map((peer) => judgePeer(peer, link, version)),
  };
}

/** What cluster.toml holds ready while sync is off. */
function unused({ config }: Core): Partial<LinkStatus> {
  try {
    const { urls, secret } = settingsOf(readClusterFile(config), config.paths.clusterToml);
    return { urls, key_id: deriveKeys(secret).id };
  } catch {
    // Nothing is set up, or not enough: `cluster enable` says what is missing.
    return {};
  }
}

/** The sample team has a recorded connection and no key, so that nothing can ever dial its server. */
function sampleLink({ store }: Core): Partial<LinkStatus> {
  const { server, since, key_id } = readLinkState(store);
  return { state: 'connected', replicating: true, server, since, key_id, urls: server ? [server] : [] };
}

function judgePeer(peer: Peer, link: LinkStatus, ownVersion: string): PeerStatus {
  const { name, node, version, heard_at, clock_offset_ms, agents, repos, unsent } = peer;
  const heard = peer.online ? 'online' : 'silent';
  const state = peer.stopped ? 'stopped' : link.state === 'connected' ? heard : 'unknown';
  const isOnline = state === 'online';
  const end = Math.max(link.read_seq, link.published_seq);
  const drift = `${span(Math.abs(clock_offset_ms))} ${clock_offset_ms > 0 ? 'ahead of' : 'behind'}`;
  const warnings = [
    peer.namesake &&
      'Another machine has its name. Rename one with `legion cluster init --name NAME`, or forget the one that is gone.',
    Math.abs(clock_offset_ms) > CLOCK_SLACK_MS &&
      `Its clock is ${drift} this machine's. Sync allows for that, but what it writes shows the wrong time.`,
    version !== ownVersion && `It runs Legion ${version}, and this machine ${ownVersion}.`,
  ].filter((warning) => warning !== false);
  return {
    ...{ name, node, state, version, heard_at, clock_offset_ms, agents, repos, unsent, warnings },
    live: isOnline ? peer.live : [],
    hold: isOnline ? peer.hold : null,
    lag: isOnline ? peer.unread : Math.max(0, end - peer.read_seq),
  };
}
