import type { Core } from '../operation/context.ts';
import { age, DAY, stamp } from '../platform/clock.ts';
import { shellWord } from '../platform/text.ts';
import { latestBackup } from '../transfer/backups/list.ts';
import { type Finding, ok, unlessBroken, warn } from './finding.ts';

/** A weekend with the machine off is no fault. */
const STALE_MS = 3 * DAY;

export function checkBackups(core: Core): Finding {
  const now = core.clock();
  const latest = latestBackup(core);
  const detail = latest
    ? `The last backup was ${age(latest.created_at, now)}: ${latest.path}`
    : 'There is no backup yet.';
  const params = { after: latest?.created_at ?? '', stale: stamp(now, -STALE_MS) };
  const sql = 'SELECT 1 FROM reflections WHERE created_at > @after AND created_at < @stale LIMIT 1';
  const isAtRisk = unlessBroken(() => core.store.number(sql, params));
  return isAtRisk
    ? warn(detail, 'Run `legion backup`. The app or the daemon takes one each day that it runs.')
    : ok(detail);
}

/** The way back from a corrupt store. */
export function recoveryAdvice(core: Core): string {
  const latest = latestBackup(core);
  const restore = latest
    ? `Run \`legion doctor --restore latest\`, which goes back to the backup taken ${age(latest.created_at, core.clock())} and keeps this file aside.`
    : 'If you have a backup elsewhere, run `legion doctor --restore <file>`.';
  return `${restore} To salvage this file instead, close every agent and window, move it and its -wal and -shm aside, and run \`sqlite3 <moved file> .recover | sqlite3 ${shellWord(core.config.paths.store)}\` and \`legion reindex\`. With no file there, Legion starts empty.`;
}
