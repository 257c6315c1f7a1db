import { operation, operations } from '../operation/define.ts';
import { importFile } from './import.ts';
import * as schemas from './schemas.ts';

export const transferOperations = operations({
  'transfer.import': operation('anyone', schemas.imported, importFile),
});
