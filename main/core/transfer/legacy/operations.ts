import { operation, operations } from '../../operation/define.ts';
import { importClaudeMemory } from './claude-memory/import.ts';
import { importFromLegion } from './import.ts';
import * as schemas from './schemas.ts';

export const legacyOperations = operations({
  // It checks for the operator itself, to say what was refused.
  'transfer.from-legion': operation('anyone', schemas.fromLegion, importFromLegion),
  'transfer.claude-memory': operation('anyone', schemas.claudeMemory, importClaudeMemory),
});
