import fs from 'node:fs';
import path from 'node:path';
import type { Core } from '../../operation/context.ts';
import { codeOf, LegionError } from '../../platform/errors.ts';
import { preview } from '../../platform/text.ts';
import { copyStore, damageIn, isDamage } from '../../store/copy.ts';
import { explainStoreError } from '../../store/errors.ts';
import { givenFile, partialOf, requireFolderOf, sweep } from '../places.ts';
import type { BackupInput } from '../schemas.ts';
import { type Backup, backupName, describeBackup } from './list.ts';

export function backUpNow(core: Core, { destination }: BackupInput): Promise<Backup> {
  const name = backupName('manual', core.clock());
  if (destination === undefined) return keepBackup(core, name);
  const given = givenFile(core.config, destination);
  const isFolder = /[\\/]$/.test(destination) || (fs.existsSync(given) && fs.statSync(given).isDirectory());
  const target = isFolder ? path.join(given, name) : given;
  requireFolderOf(target);
  if (fs.existsSync(target))
    throw new LegionError('Refused', `${target} is there already. Move it away, or choose another name.`);
  return writeBackup(core, target);
}

/** Takes a backup into Legion's own folder of them. */
export function keepBackup(core: Core, name: string, signal?: AbortSignal): Promise<Backup> {
  const { backups } = core.config.paths;
  fs.mkdirSync(backups, { recursive: true, mode: 0o700 });
  sweep(backups);
  return writeBackup(core, path.join(backups, name), signal);
}

/** The copy gets its name only once it is whole and has been checked. */
async function writeBackup({ store, config, clock }: Core, target: string, signal?: AbortSignal) {
  store.assertCurrent();
  const began = clock();
  using partial = partialOf(target);
  await copyStore(config.paths.store, partial.path, signal).catch((error: unknown) => {
    if (isDamage(error) || !codeOf(error)) throw explainStoreError(error, config.paths.store);
    const message = `Could not write ${target} (${codeOf(error)}). Check that its folder is writable and its disk has room.`;
    throw new LegionError('FileError', message, { cause: error });
  });
  // Otherwise a week of copies of a corrupt store would push out the last good one.
  const damage = await damageIn(partial.path, 'quick_check');
  if (damage) {
    throw new LegionError(
      'StoreCorrupt',
      `${config.paths.store} is corrupt (${preview(damage, 200)}), so no backup was kept. Run \`legion doctor\` for the way back.`,
    );
  }
  fs.utimesSync(partial.path, began, began);
  fs.renameSync(partial.path, target);
  return describeBackup(target);
}
