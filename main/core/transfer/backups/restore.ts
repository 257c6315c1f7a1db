import fs from 'node:fs';
import path from 'node:path';
import { requireOperator } from '../../audit/record.ts';
import type { Context } from '../../operation/context.ts';
import { LegionError } from '../../platform/errors.ts';
import { cut, shellWord } from '../../platform/text.ts';
import { isLocked, tryLock } from '../../store/lock.ts';
import { EVERY_ROW } from '../../store/outbox.ts';
import { refillStore, swapStore } from '../../store/replace.ts';
import { attemptFiles, liveAttempts } from '../../watch/attempts.ts';
import { givenFile, onScratchStore, scratchFolder } from '../places.ts';
import type { RestoreInput } from '../schemas.ts';
import { type Backup, backupName, describeBackup, latestBackup, listBackups } from './list.ts';
import { isSound, stageBackup } from './stage.ts';

export interface Restored {
  backup: Backup;
  /** Where the store that it replaced is kept. Null when there was none. */
  previous: string | null;
  reflections: number;
}

/** What is true of this moment and not of the backup's: the sessions that are open, and the place of each follower. */
const OF_THE_PRESENT = ['sessions', 'session_marks', 'nudges', 'changes'];

export async function restoreBackup(context: Context, input: RestoreInput): Promise<Restored> {
  requireOperator(context, 'restore-backup', 'restore a backup');
  const { paths } = context.config;
  const backup = findBackup(context, input.restore);
  using cleanUp = new DisposableStack();
  const lock = tryLock(path.join(paths.data, 'restore.lock'));
  if (!lock) throw new LegionError('Refused', 'Another restore is under way. Wait for it to end.');
  cleanUp.defer(() => lock.release());

  const canRefill = fs.existsSync(paths.store) && isSound(context);
  const name = backupName('before-restore', context.clock());
  // A store that cannot be read is no backup, and is not listed as one.
  const aside = path.join(paths.backups, canRefill ? name : `${name}.unreadable`);
  const staged = cleanUp.use(onScratchStore(context, cleanUp.use(scratchFolder(context.config)).path));
  await stageBackup(staged, backup, aside);
  staged.store.close();

  fs.mkdirSync(paths.backups, { recursive: true, mode: 0o700 });
  const replacement = { from: staged.config.paths.store, aside };
  let isKept = true;
  if (canRefill) {
    refillStore(paths.store, {
      ...replacement,
      keep: OF_THE_PRESENT,
      confirm: () => refuseWhileAwake(context),
    });
  } else {
    context.store.close();
    isKept = swapStore(paths.store, replacement);
  }
  context.store.write((tx) => tx.changed('*', EVERY_ROW));
  context.notice(
    'Wakes are paused, because the backup may hold signals that were dealt with since. `legion watch resume` lets them go on.',
  );
  const reflections = context.store.number('SELECT count(*) FROM reflections');
  return { backup, previous: isKept ? aside : null, reflections };
}

/** The restored store would not know of the wake, so nobody could stop it. */
function refuseWhileAwake(context: Context): void {
  const awake = liveAttempts(context).find(({ id }) => isLocked(attemptFiles(context.config.paths, id).lock));
  if (!awake) return;
  throw new LegionError(
    'Refused',
    `${awake.agent} has been woken and is still at work, so nothing was changed. Run \`legion watch pause\`, and wait for it or run \`legion watch stop ${shellWord(awake.agent)}\`.`,
  );
}

function findBackup(context: Context, given: string): Backup {
  const { config } = context;
  const listed =
    given === 'latest'
      ? latestBackup(context)
      : listBackups(context).find(({ name }) => name === given || name === `${given}.sqlite`);
  if (listed) return listed;
  if (given === 'latest')
    throw new LegionError('NotFound', `There is no backup in ${config.paths.backups}. Give the path of one.`);
  const file = givenFile(config, given);
  if (fs.existsSync(file) && fs.statSync(file).isFile()) return describeBackup(file);
  throw new LegionError(
    'NotFound',
    `There is no backup called "${cut(given, 200)}". \`legion backup --list\` shows them.`,
  );
}
