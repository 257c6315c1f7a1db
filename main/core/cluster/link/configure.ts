import { randomBytes } from 'node:crypto';
import { patch } from '@decimalturn/toml-patch';
import { OPERATOR } from '../../agents/names.ts';
import { recordAudit } from '../../audit/record.ts';
import type { Context } from '../../operation/context.ts';
import type { Config } from '../../platform/config.ts';
import { LegionError } from '../../platform/errors.ts';
import { readTextIfExists, writeAtomically } from '../../platform/files.ts';
import type { JsonObject } from '../../platform/jsonl.ts';
import { ensureDaemon } from '../../watch/daemon.ts';
import { findResident } from '../../watch/resident.ts';
import { dropPeers } from '../hosts/records.ts';
import { followingOwnName } from '../hosts/rename.ts';
import { planInit } from './init-plan.ts';
import type { InitInput } from './schemas.ts';
import { deriveKeys } from './seal.ts';
import { readClusterFile, secretOf, settingsOf } from './settings.ts';

const LOCAL_SERVER = 'nats://127.0.0.1:4222';

export interface Initialised {
  file: string;
  key: 'new' | 'joined' | 'kept' | 'replaced';
  key_id: string;
  urls: string[];
  enabled: boolean;
}

export function initCluster(context: Context, input: InitInput): Initialised {
  const { cwd, paths } = context.config;
  const planned = planInit(input, cwd);
  return edit(context, 'cluster-init', (table) => {
    const had = typeof table.secret === 'string' ? table.secret.toLowerCase() : table.secret;
    const secret = input.key?.toLowerCase() ?? had ?? randomBytes(32).toString('hex');
    if (had !== undefined && had !== secret && !input.force)
      throw new LegionError(
        'Refused',
        'This machine already has another cluster key, and nothing was changed. Keep a copy with `legion cluster key`, then add --force to replace it.',
      );
    const changes = {
      ...(table.enabled === undefined && { enabled: false }),
      ...(table.urls === undefined && { urls: [LOCAL_SERVER] }),
      ...planned,
      secret,
    };
    const settings = settingsOf({ ...table, ...changes }, paths.clusterToml);
    const key = had === undefined ? (input.key ? 'joined' : 'new') : had === secret ? 'kept' : 'replaced';
    const details = { key, key_id: deriveKeys(settings.secret).id, urls: settings.urls } as const;
    return {
      changes,
      details,
      result: { file: paths.clusterToml, ...details, enabled: table.enabled === true },
    };
  });
}

export function clusterKey(context: Context): string {
  const { config } = context;
  refuseSample(config);
  const secret = secretOf(readClusterFile(config), config.paths.clusterToml);
  audit(context, 'cluster-key', { key_id: deriveKeys(secret).id });
  return secret;
}

/** It waits for no server: `cluster status` says how the connection went. */
export function enableSync(context: Context): { enabled: true; urls: string[]; running: boolean } {
  const { config } = context;
  const urls = edit(context, 'cluster-enable', (table) => {
    const { urls } = settingsOf(table, config.paths.clusterToml);
    return { changes: { enabled: true }, details: { urls }, result: urls };
  });
  const resident = findResident(config.paths);
  return { enabled: true, urls, running: ensureDaemon(config, resident) || resident !== null };
}

export function disableSync(context: Context): { enabled: false } {
  const result = { enabled: false } as const;
  refuseSample(context.config);
  // The resident process does so too, but none may run.
  dropPeers(context, 'left');
  if (!readClusterFile(context.config).enabled) return result;
  return edit(context, 'cluster-disable', () => ({ changes: result, details: {}, result }));
}

interface Edit<Result> {
  changes: JsonObject;
  /** For the audit log, so no secret. */
  details: JsonObject;
  result: Result;
}

/** Under the store's write lock, so that two at once cannot each make a key. Other keys and comments stay. */
function edit<Result>(context: Context, action: string, plan: (table: JsonObject) => Edit<Result>): Result {
  const { config, store } = context;
  refuseSample(config);
  const file = config.paths.clusterToml;
  return store.write((tx) => {
    const table = readClusterFile(config);
    const { changes, details, result } = plan(table);
    audit(context, action, details);
    const entries = Object.entries({ ...table, ...changes }).filter(([, value]) => value !== undefined);
    const text = patch(readTextIfExists(file) ?? '', Object.fromEntries(entries));
    followingOwnName(context, () => writeAtomically(file, text, 0o600));
    tx.changed('cluster.toml', '');
    return result;
  });
}

function refuseSample({ env }: Config): void {
  if (env.LEGION_DEMO === '1')
    throw new LegionError('Refused', "The sample team's cluster is made up. Run `legion app` for your own.");
}

function audit(context: Context, action: string, details: JsonObject): void {
  recordAudit(context, {
    agent: OPERATOR,
    action,
    targetType: 'cluster',
    targetRef: 'cluster.toml',
    outcome: 'success',
    details,
  });
}
