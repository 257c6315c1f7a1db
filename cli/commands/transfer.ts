import { optional, path } from '../../main/core/operation/fields.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { transferOperations as operations } from '../../main/core/transfer/operations.ts';
import { command } from '../command.ts';
import { importFile } from './transfer-file.ts';
import { movingOut } from './transfer-out.ts';

export const commands = [
  ...movingOut,
  command({
    name: 'import',
    summary: 'Bring in an export, or reflections as JSON Lines',
    about:
      'A line of just {"repo", "text"} is a reflection. Every line is checked before any is written, and importing twice equals once. It merges: the later version of a row wins, deletions hold, and each clash is reported. Only the operator may import an export.',
    examples: ['legion import legion.jsonl', 'legion import notes.jsonl --dry-run'],
    positional: ['file'],
    fields: {
      ...operations['transfer.import'].input.shape,
      file: optional(path, 'A file of JSON Lines, or - for standard input'),
    },
    async run(call, { file, ...flags }) {
      if (file === undefined)
        throw new LegionError('Usage', 'Say what to import: a file, or - for standard input.');
      return importFile(call, { file, 'dry-run': flags['dry-run'], 'skip-bad': flags['skip-bad'] });
    },
  }),
];
