import { optional, path } from '../../main/core/operation/fields.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { transferOperations as operations } from '../../main/core/transfer/operations.ts';
import { command } from '../command.ts';
import { importFile } from './transfer-file.ts';

export const commands = [
  command({
    name: 'import',
    summary: 'Bring in an export, or reflections as JSON Lines',
    examples: ['legion import legion.jsonl'],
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
