import os from 'node:os';
import type { Core } from '../operation/context.ts';
import { MINUTE, stamp } from '../platform/clock.ts';
import type { Config } from '../platform/config.ts';
import { readTextIfExists } from '../platform/files.ts';
import { parseToml } from '../platform/toml.ts';

/** How often a connected node announces itself when nothing has changed. */
export const BEAT_MS = MINUTE / 2;
const SILENT_AFTER_MS = 3 * BEAT_MS;

/** What a node says of itself. Agents are addresses, and repos are spelt as in its watch.toml. */
export interface Announcement {
  name: string;
  version: string;
  /** Those that it has a checkout for and could start. */
  agents: string[];
  repos: string[];
  /** The repos whose agent has another name, and that name. */
  owners: [repo: string, agent: string][];
  /** The agents that have a live session there, woken or opened by a person. */
  live: string[];
  /** Those of them that are in a turn. */
  working: string[];
  /** Why it wakes nobody at present, such as a pause or a spent quota. */
  hold: string | null;
  /** Its changes that the server lacks, and the server's messages that it has yet to read. */
  unsent: number;
  unread: number;
  /** How far it has read the stream of rows. */
  read_seq: number;
  /** Its newest rate limits, in percent used, and its last reply's size. The time is on its own clock. */
  limits: {
    five_hour_pct: number | null;
    five_hour_resets_at: number | null;
    seven_day_pct: number | null;
    seven_day_resets_at: number | null;
    last_effective_tokens: number | null;
    sampled_at: string;
  } | null;
}

/** Another node of the cluster, as it was last heard. */
export interface Peer extends Announcement {
  /** Its store's origin id. */
  node: string;
  /** Whether another node has its name, to which the start of `node` has then been added. */
  namesake: boolean;
  /** It said that its resident process was stopping. */
  stopped: boolean;
  /** On this machine's clock. */
  heard_at: string;
  /** How far its clock is ahead of this machine's. */
  clock_offset_ms: number;
  /** It was heard within three beats, and has not stopped. */
  online: boolean;
  can_wake: boolean;
}

/** This machine's name for people: `instance_id` in cluster.toml, or else the system's. */
export function hostName({ paths }: Config): string {
  try {
    const { instance_id } = parseToml(readTextIfExists(paths.clusterToml) ?? '', paths.clusterToml);
    if (typeof instance_id === 'string' && instance_id.trim()) return instance_id.trim();
  } catch {
    // `cluster status` reports a broken file. It must not take the status line or a wake with it.
  }
  return os.hostname();
}

type Row = Pick<Peer, 'node' | 'heard_at' | 'clock_offset_ms'> & { state: string; announcement: string };

/** By name. One that is silent or stopped stays, until it disables sync or the operator forgets it. */
export function readPeers({ store, clock, config }: Core): Peer[] {
  const rows = store
    .all<Row>("SELECT * FROM peers WHERE state IN ('running', 'stopped')")
    .map(({ announcement, ...row }) => ({ ...(JSON.parse(announcement) as Announcement), ...row }));
  if (rows.length === 0) return [];
  const byName = Map.groupBy([{ name: hostName(config) }, ...rows], ({ name }) => name.toLowerCase());
  return rows
    .map(({ state, ...peer }) => {
      const namesake = byName.get(peer.name.toLowerCase())?.length !== 1;
      const name = namesake ? `${peer.name}~${peer.node.slice(0, 6)}` : peer.name;
      const stopped = state === 'stopped';
      const silence = Math.abs(clock().getTime() - Date.parse(peer.heard_at));
      // The sample team's peers never announce themselves again.
      const online = !stopped && (silence < SILENT_AFTER_MS || config.env.LEGION_DEMO === '1');
      return { ...peer, name, namesake, stopped, online, can_wake: online && peer.hold === null };
    })
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** A time from a peer's clock, as this machine's clock read then. */
export function onOwnClock({ clock_offset_ms }: Pick<Peer, 'clock_offset_ms'>, time: string): string {
  return stamp(new Date(time), -clock_offset_ms);
}
