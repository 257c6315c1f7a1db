import { optional, path } from '../../main/core/operation/fields.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { transferOperations as operations } from '../../main/core/transfer/operations.ts';
import { command } from '../command.ts';
import { MOVE_IN, moveIn } from './move-in.ts';
import { importFile } from './transfer-file.ts';
import { movingOut } from './transfer-out.ts';

export const commands = [
  ...movingOut,
  command({
    name: 'import',
    summary: "Bring in an export, reflections as JSON Lines, or the Rust Legion's or Claude Code's memory",
    about: `A line of just {"repo", "text"} is a reflection. Every line is checked before any is written, and importing twice equals once. It merges: the later version of a row wins, deletions hold, and each clash is reported. Only the operator may import an export.\n\n${MOVE_IN.about}`,
    examples: ['legion import legion.jsonl', 'legion import notes.jsonl --dry-run', ...MOVE_IN.examples],
    positional: ['file'],
    fields: {
      ...operations['transfer.import'].input.shape,
      file: optional(
        path,
        'A file of JSON Lines, or - for standard input; or the folder for --from-legion or --claude-memory',
      ),
      ...MOVE_IN.fields,
    },
    async run(call, { file, ...flags }) {
      if (await moveIn(call, file, flags)) return;
      if (file === undefined)
        throw new LegionError('Usage', 'Say what to import: a file, or - for standard input.');
      return importFile(call, { file, 'dry-run': flags['dry-run'], 'skip-bad': flags['skip-bad'] });
    },
  }),
];
