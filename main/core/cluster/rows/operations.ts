import { operation, operations } from '../../operation/define.ts';
import { conflictsSchema, listConflicts } from './conflicts.ts';

export const rowOperations = operations({
  'cluster.conflicts': operation('anyone', conflictsSchema, listConflicts),
});
