import { operation, operations } from '../../operation/define.ts';
import { importClaudeMemory } from './claude-memory/import.ts';
import { importFromLegion } from './import.ts';
import * as schemas from './schemas.ts';

export const legacyOperations = operations({
  'transfer.from-legion': operation('operator', schemas.fromLegion, importFromLegion),
  'transfer.claude-memory': operation('anyone', schemas.claudeMemory, importClaudeMemory),
});
