import type { Context } from '../../main/core/operation/context.ts';
import { flag } from '../../main/core/operation/fields.ts';
import { codeOf, LegionError } from '../../main/core/platform/errors.ts';
import { plural } from '../../main/core/platform/text.ts';
import type { Backup } from '../../main/core/transfer/backups/list.ts';
import { exportStore } from '../../main/core/transfer/export.ts';
import { transferOperations as operations } from '../../main/core/transfer/operations.ts';
import type { ExportInput } from '../../main/core/transfer/schemas.ts';
import { command } from '../command.ts';

export const movingOut = [
  command({
    name: 'export',
    summary: 'Write everything in the store as JSON Lines',
    about:
      'It reads one moment of the store while agents go on writing. `legion import` reads it back, on this machine or another. With --output, --json prints the counts.',
    examples: [
      'legion export --output legion.jsonl',
      'legion export --repo myproject | gzip > myproject.jsonl.gz',
    ],
    fields: operations['transfer.export'].input.shape,
    async run(call, { output, repo }) {
      const toStdout = output === undefined || output === '-';
      const run = (context: Context, input: ExportInput) =>
        // A reader such as `head` has had enough, which is no failure.
        exportStore(context, input, process.stdout).catch((error: unknown) =>
          codeOf(error) === 'EPIPE' ? null : Promise.reject(error),
        );
      const input = toStdout ? { repo } : { repo, output };
      const exported = await call.invoke({ ...operations['transfer.export'], run }, input);
      if (exported?.file)
        call.show(exported, () => `Exported ${plural(exported.rows, 'row')} to ${exported.file}`);
    },
  }),
  command({
    name: 'backup',
    summary: 'Copy the store, safely while agents write, and print where the copy is',
    about:
      'The app or the daemon also takes one each day, and keeps the last seven of those. `legion doctor --restore` goes back to one.',
    examples: ['legion backup', 'legion backup /mnt/usb/', 'legion backup --list'],
    positional: ['destination'],
    fields: {
      ...operations['backups.take'].input.shape,
      list: flag('List the backups in the data directory, newest first'),
    },
    async run(call, { destination, list }) {
      if (list && destination) throw new LegionError('Usage', '--list takes no destination.');
      if (list) {
        const backups = await call.invoke(operations['backups.list'], {});
        return call.show(backups, () => backups.map(renderBackup).join('\n'));
      }
      const backup = await call.invoke(operations['backups.take'], { destination });
      call.show(backup, () => backup.path);
    },
  }),
];

function renderBackup({ created_at, bytes, name }: Backup): string {
  return `${created_at.slice(0, 19)}Z ${(bytes / 1e6).toFixed(1).padStart(7)} MB  ${name}`;
}
