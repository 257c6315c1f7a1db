import { operation, operations } from '../operation/define.ts';
import { cleanup } from './cleanup.ts';
import { rename } from './rename/rename.ts';
import * as schemas from './schemas.ts';

export const upkeepOperations = operations({
  // It checks for the operator itself, to say what was refused.
  'upkeep.rename': operation('anyone', schemas.rename, rename),
  'upkeep.cleanup': operation('anyone', schemas.cleanup, cleanup),
});
