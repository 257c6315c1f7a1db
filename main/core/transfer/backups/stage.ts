import fs from 'node:fs';
import { OPERATOR } from '../../agents/names.ts';
import { recordAudit } from '../../audit/record.ts';
import { reindex } from '../../documents/search-index.ts';
import type { Context } from '../../operation/context.ts';
import { stamp } from '../../platform/clock.ts';
import { LegionError, messageOf } from '../../platform/errors.ts';
import { preview } from '../../platform/text.ts';
import { copyStore, damageIn, formatOfFile, isDamage } from '../../store/copy.ts';
import { storeTooNew } from '../../store/errors.ts';
import { MIGRATIONS } from '../../store/migrations/index.ts';
import { NEW_ORIGIN } from '../../store/origin.ts';
import { quickCheck } from '../../store/snapshot.ts';
import { pauseWakes } from '../../watch/controls.ts';
import type { Backup } from './list.ts';

/** Makes a backup fit to be the store, in the scratch store of `staged`. The backup itself is only read. */
export async function stageBackup(staged: Context, backup: Backup, aside: string): Promise<void> {
  await copyChecked(backup.path, staged.config.paths.store);
  // Its first use migrates it.
  if (!isSound(staged)) reindex(staged);
  staged.store.write((tx) => {
    // The old origin may have written more since, and its audit chain must not fork.
    tx.run(`UPDATE origin SET id = ${NEW_ORIGIN}, inode = NULL`);
    tx.run("UPDATE sessions SET state = 'ended'");
    tx.run(
      `UPDATE wake_attempts SET state = 'abandoned', outcome = 'stopped', ended_at = @now, console = NULL,
         dialog = NULL, detail = 'It was under way when the restored backup was taken.' WHERE ended_at IS NULL`,
      { now: stamp(staged.clock()) },
    );
    for (const table of ['wake_leases', 'wake_requests', 'nudges']) tx.run(`DELETE FROM ${table}`);
    // A pause from back then would give the wrong time and reason.
    tx.run("DELETE FROM watch_state WHERE key = 'pause'");
    pauseWakes(staged);
    recordAudit(staged, {
      agent: OPERATOR,
      action: 'restore-backup',
      targetType: 'backup',
      targetRef: backup.name,
      outcome: 'success',
      details: { taken_at: backup.created_at, previous_store: aside },
    });
  });
}

/** Whether the whole store, search indexes included, can be read by this Legion. */
export function isSound({ store, config }: Context): boolean {
  try {
    store.assertCurrent();
    return quickCheck(config.paths.store) === 'ok';
  } catch (error) {
    if (error instanceof LegionError && ['StoreCorrupt', 'StoreTooNew'].includes(error.code)) return false;
    throw error;
  }
}

async function copyChecked(file: string, copy: string): Promise<void> {
  const refusal = (problem: string, next = '`legion backup --list` shows the others') =>
    new LegionError('InvalidInput', `${file} ${problem}, so nothing was changed. ${next}.`);
  const damaged = (why: string) => refusal(`is damaged or is no backup (${preview(why, 200)})`);
  try {
    // A store that was copied by hand has its last writes in a log beside it, which only SQLite can add.
    if (fs.existsSync(`${file}-wal`)) await copyStore(file, copy);
    else await fs.promises.copyFile(file, copy);
    fs.chmodSync(copy, 0o600);
    const format = formatOfFile(copy);
    if (format === null)
      throw refusal('is not a backup of this Legion', 'For a legion.db, run `legion import --from-legion`');
    if (format > MIGRATIONS.length) throw storeTooNew(file, format, MIGRATIONS.length);
  } catch (error) {
    throw isDamage(error) ? damaged(messageOf(error)) : error;
  }
  const damage = await damageIn(copy, 'integrity_check');
  if (damage) throw damaged(damage);
}
