import fs from 'node:fs';
import { readPeers } from '../../agents/hosts.ts';
import type { Core } from '../../operation/context.ts';
import { DAY, MINUTE, stamp } from '../../platform/clock.ts';
import { ifExists } from '../../platform/files.ts';
import { plural } from '../../platform/text.ts';
import { readSyncSetup } from '../link/settings.ts';
import { readLinkStatus } from '../link/status.ts';
import { summarise } from './phase.ts';

/** A server's restart or a change of network mends itself in less. */
const PATIENCE_MS = 5 * MINUTE;

/** Something about sync that only the operator can mend. */
export interface SyncTrouble {
  id: string;
  why: 'broken' | 'cut-off' | 'stalled' | 'refused';
  created_at: string;
  headline: string;
  /** The cause and the next step. */
  reason: string;
}

/** Refused messages count for a day after the last. `cluster status` shows them for as long as they stand. */
export function syncTroubles(core: Core): SyncTrouble[] {
  if (readSyncSetup(core.config).state === 'off') return [];
  const [link, now] = [readLinkStatus(core), core.clock()];
  const { phase, detail } = summarise(link);
  const trouble = (why: SyncTrouble['why'], created_at: string, headline: string): SyncTrouble[] => [
    { id: 'sync', why, created_at, headline, reason: detail ?? '' },
  ];
  if (phase === 'broken') {
    const savedAt = ifExists(() => fs.statSync(core.config.paths.clusterToml).mtime);
    return trouble(phase, stamp(savedAt ?? now), 'Sync cannot start');
  }

  const failedAt = link.last_error?.at ?? stamp(now);
  const hasLasted = (phase === 'cut-off' || phase === 'stalled') && failedAt < stamp(now, -PATIENCE_MS);
  const recent = link.refusals.filter(({ last_at }) => last_at > stamp(now, -DAY));
  const peers = recent.length > 0 ? readPeers(core) : [];
  // One item for each cause, however many senders: their names are anyone's to make up.
  const refused = [...Map.groupBy(recent, ({ kind }) => kind)].flatMap(([kind, refusals]): SyncTrouble[] => {
    const [newest] = refusals;
    if (!newest) return [];
    const count = refusals.reduce((sum, one) => sum + one.count, 0);
    const names = peers
      .filter(({ node }) => refusals.some((one) => one.node === node))
      .map(({ name }) => name);
    const from = names.length === refusals.length ? ` from ${names.join(', ')}` : '';
    const headline = `Sync refused ${plural(count, 'message')}${from}`;
    return [
      { id: `sync-${kind}`, why: 'refused', created_at: newest.last_at, headline, reason: newest.reason },
    ];
  });
  const headline = phase === 'stalled' ? 'Sync has stalled' : 'This machine is cut off from the cluster';
  return [...(hasLasted ? trouble(phase, failedAt, headline) : []), ...refused];
}
