import { operation, operations } from '../operation/define.ts';
import { nothing } from '../operation/fields.ts';
import { listBackups } from './backups/list.ts';
import { restoreBackup } from './backups/restore.ts';
import { backUpNow } from './backups/take.ts';
import { exportStore } from './export.ts';
import { importFile } from './import.ts';
import * as schemas from './schemas.ts';

export const transferOperations = operations({
  'transfer.import': operation('anyone', schemas.imported, (context, input) => importFile(context, input)),
  'transfer.export': operation('anyone', schemas.exported, (context, input) => exportStore(context, input)),
  'backups.take': operation('anyone', schemas.backup, backUpNow),
  'backups.list': operation('anyone', nothing, listBackups),
  'backups.restore': operation('anyone', schemas.restore, restoreBackup),
});
