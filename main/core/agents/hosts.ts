import os from 'node:os';
import type { Core } from '../operation/context.ts';
import { MINUTE } from '../platform/clock.ts';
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
  /** The agents that have a live session there, woken or opened by a person. */
  live: string[];
  /** Why it wakes nobody at present, such as a pause or a spent quota. */
  hold: string | null;
}

/** Another node of the cluster, as it was last heard. */
export interface Peer extends Announcement {
  /** Its store's origin id. */
  node: string;
  /** On this machine's clock. */
  heard_at: string;
  /** How far its clock is ahead of this machine's. */
  clock_offset_ms: number;
  /** It was heard within three beats, and has not said that its resident process was stopping. */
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
export function readPeers({ store, clock }: Core): Peer[] {
  const now = clock().getTime();
  return store
    .all<Row>("SELECT * FROM peers WHERE state != 'left'")
    .map(({ state, announcement, ...row }) => {
      const said = JSON.parse(announcement) as Announcement;
      const online = state === 'running' && Math.abs(now - Date.parse(row.heard_at)) < SILENT_AFTER_MS;
      return { ...said, ...row, online, can_wake: online && said.hold === null };
    })
    .sort((a, b) => a.name.localeCompare(b.name) || a.node.localeCompare(b.node));
}
