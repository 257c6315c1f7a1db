import path from 'node:path';
import type { Config } from '../../platform/config.ts';
import { LegionError, messageOf } from '../../platform/errors.ts';
import { readTextIfExists } from '../../platform/files.ts';
import type { JsonObject } from '../../platform/jsonl.ts';
import { parseToml } from '../../platform/toml.ts';

export const SECRET = /^[0-9a-f]{64}$/i;
export const MOST_REPLICAS = 5;
export const CREDENTIALS = ['token', 'user', 'password', 'creds', 'nkey'] as const;
export const TLS_FILES = ['tls_ca', 'tls_cert', 'tls_key'] as const;
const KEYS = ['enabled', 'secret', 'urls', 'replicas', 'instance_id', ...CREDENTIALS, ...TLS_FILES];

/** What it takes to connect. It holds secrets, so no operation returns it. */
export interface LinkSettings
  extends Partial<Record<(typeof CREDENTIALS)[number] | (typeof TLS_FILES)[number], string>> {
  secret: string;
  urls: string[];
  replicas: number;
}

/** `broken` is a file that asks for sync, or may, and cannot be followed. */
export type SyncSetup =
  { state: 'off' } | { state: 'broken'; problem: string } | { state: 'on'; settings: LinkSettings };

/** cluster.toml as it is written, and empty when there is none. */
export function readClusterFile({ paths }: Config): JsonObject {
  const table = parseToml(readTextIfExists(paths.clusterToml) ?? '', paths.clusterToml);
  // Or `Enabled = true` would quietly mean off, and `Secret` no key.
  const miscased = Object.keys(table).find((key) => !KEYS.includes(key) && KEYS.includes(key.toLowerCase()));
  if (miscased) throw bad(paths.clusterToml, `${miscased} must be written ${miscased.toLowerCase()}`);
  return table;
}

/** Whether this machine syncs, and how. It never throws. */
export function readSyncSetup(config: Config): SyncSetup {
  try {
    const table = readClusterFile(config);
    if (!table.enabled) return { state: 'off' };
    if (table.enabled !== true) throw bad(config.paths.clusterToml, 'enabled must be true or false');
    return { state: 'on', settings: settingsOf(table, config.paths.clusterToml) };
  } catch (error) {
    return { state: 'broken', problem: messageOf(error) };
  }
}

/** A server's address, with NATS's defaults for what is left out. Null when it is none. */
export function parseServer(given: string): URL | null {
  const url = URL.parse(given.includes('://') ? given.trim() : `nats://${given.trim()}`);
  const isBare = url?.hostname && ['', '/'].includes(url.pathname + url.search + url.hash);
  if (!isBare || !['nats:', 'tls:'].includes(url.protocol) || url.port === '0') return null;
  url.port ||= '4222';
  return url;
}

export const addressOf = (url: URL) => `${url.protocol}//${url.host}`;

function bad(file: string, problem: string, next = 'Mend that line'): LegionError {
  return new LegionError('BadConfig', `${file}: ${problem}. ${next}.`);
}

export function secretOf({ secret }: JsonObject, file: string): string {
  if (secret === undefined)
    throw new LegionError('Refused', 'This machine has no cluster key yet. Run `legion cluster init`.');
  if (typeof secret !== 'string' || !SECRET.test(secret))
    throw bad(file, 'secret must be 64 hex characters in quotes');
  return secret.toLowerCase();
}

/** No error quotes a value, since any of them may be a secret in the wrong place. */
export function settingsOf(table: JsonObject, file: string): LinkSettings {
  const secret = secretOf(table, file);
  const { replicas = 1 } = table;
  if (typeof replicas !== 'number' || !Number.isInteger(replicas) || replicas < 1 || replicas > MOST_REPLICAS)
    throw bad(file, `replicas must be a whole number from 1 to ${MOST_REPLICAS}`);
  const settings: LinkSettings = { secret, urls: urlsOf(table, file), replicas };
  for (const key of [...CREDENTIALS, ...TLS_FILES]) {
    const value = table[key];
    if (value === undefined) continue;
    if (typeof value !== 'string' || value === '') throw bad(file, `${key} must be text in quotes`);
    const isFile = !['token', 'user', 'password'].includes(key);
    settings[key] = isFile ? path.resolve(path.dirname(file), value) : value;
  }
  return settings;
}

function urlsOf(table: JsonObject, file: string): string[] {
  const given: unknown[] = [table.urls ?? []].flat();
  if (given.length === 0) {
    const why =
      table.port === undefined
        ? 'it names no server'
        : "its port is for the Rust Legion's UDP sync, and this Legion syncs through a NATS server";
    throw bad(file, why, 'Run `legion cluster init --url nats://HOST:4222`, which keeps the key');
  }
  return given.map((one) => {
    const url = typeof one === 'string' ? parseServer(one) : null;
    if (!url) throw bad(file, 'urls must be a list of addresses, as in ["nats://HOST:4222"]');
    if (url.username || url.password)
      throw bad(file, 'an address in urls holds credentials', 'Give them as token, or as user and password');
    return addressOf(url);
  });
}
