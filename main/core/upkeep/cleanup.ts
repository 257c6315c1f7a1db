import { recordAudit, requireOperator } from '../audit/record.ts';
import { pruneIndexes } from '../code/indexing/prune.ts';
import { DEPENDANTS } from '../memory/dependants.ts';
import type { Context } from '../operation/context.ts';
import { DAY, stamp } from '../platform/clock.ts';
import { isShared, NO_ROW, pruneChanges } from '../store/outbox.ts';
import { pruneLogs } from './logs.ts';
import { type CleanupInput, RETENTION_DAYS } from './schemas.ts';

export interface Cleaned {
  retention_days: number;
  /** The records that a row was deleted, which keep an import from bringing it back. */
  tombstones: number;
  /** Boosts, links, resolutions and retired asks of reflections that are gone. */
  orphans: number;
  sessions: number;
  changes: number;
  /** Of bypass.jsonl, etc-usage.jsonl and delivery.jsonl. */
  log_lines: number;
  /** The code indexes of folders that are gone, whatever their age. */
  indexes: number;
}

export async function cleanup(context: Context, input: CleanupInput): Promise<Cleaned> {
  const retention_days = input['retention-days'];
  // Without its tombstone, the next import brings back what was forgotten.
  if (retention_days < RETENTION_DAYS)
    requireOperator(context, 'cleanup', `clean up what is younger than ${RETENTION_DAYS} days`);
  const before = stamp(context.clock(), -retention_days * DAY);
  const log_lines = await pruneLogs(context.config.paths, before);
  const indexes = pruneIndexes(context);
  return context.store.write((tx) => {
    const drop = (table: string, where: string) => {
      const { changes } = tx.run(`DELETE FROM ${table} AS old WHERE ${where}`, { before });
      if (changes > 0) tx.changed(table, NO_ROW);
      return changes;
    };
    // In a cluster a machine may come back after any time, with a deleted row or with one that others wait for.
    const isOld = isShared(context.store) ? 'false' : 'created_at <= @before';
    // A young one is kept: it may have been imported ahead of its reflection.
    const orphans = Object.entries(DEPENDANTS).map(([table, columns]) => {
      const gone = columns.map((column) => `NOT EXISTS (SELECT 1 FROM reflections WHERE id = old.${column})`);
      return drop(table, `${isOld} AND (${gone.join(' OR ')})`);
    });
    const counts = {
      tombstones: drop('deletions', isOld),
      orphans: orphans.reduce((sum, count) => sum + count, 0),
      // A repo's last session says when its agent was last seen.
      sessions: drop(
        'sessions',
        `state = 'ended' AND last_seen_at <= @before
         AND last_seen_at < (SELECT max(last_seen_at) FROM sessions WHERE repo = old.repo)`,
      ),
      changes: pruneChanges(tx),
      log_lines,
      indexes,
    };
    const cleaned = { retention_days, ...counts };
    recordAudit(context, {
      agent: context.actor.kind === 'agent' ? (context.actor.name ?? 'unknown') : 'operator',
      action: 'cleanup',
      targetType: 'store',
      targetRef: 'store',
      outcome: Object.values(counts).some(Boolean) ? 'success' : 'noop',
      details: cleaned,
    });
    return cleaned;
  });
}
