import type { Conflict } from '../../main/core/cluster/rows/conflicts.ts';
import { rowOperations } from '../../main/core/cluster/rows/operations.ts';
import { preview } from '../../main/core/platform/text.ts';
import { verb } from '../command.ts';

const SHOWN = 200;

function renderConflict({ created_at, kind, name, field, host, lost, kept }: Conflict): string {
  return [
    `${created_at.slice(0, 19)} ${kind} ${name}: ${field}, made on ${host}`,
    `  lost:   ${preview(lost, SHOWN)}`,
    `  stands: ${preview(kept, SHOWN)}`,
  ].join('\n');
}

export const conflictsCommand = verb({
  name: 'cluster conflicts',
  summary: "List the changes that lost to another machine's, newest first",
  about:
    'When two machines change the same thing while apart, one change stands everywhere and the other is kept here. To bring it back, make it again. Long values are cut, and --json has them whole.',
  examples: ['legion cluster conflicts', 'legion cluster conflicts --limit 1 --json'],
  operation: rowOperations['cluster.conflicts'],
  text: (conflicts) => conflicts.map(renderConflict).join('\n') || 'No change has lost to another.',
});
