import * as z from 'zod/mini';
import { described, flag, label, optional, path } from '../operation/fields.ts';

export const imported = z.strictObject({
  file: described(path, 'A file of JSON Lines, or - for standard input'),
  'dry-run': flag('Say what would come in, and change nothing'),
  'skip-bad': flag('Leave out what is broken, and import the rest'),
});
export type ImportInput = z.output<typeof imported>;

export const exported = z.strictObject({
  output: optional(path, 'Write to this file, which only you can read, and not to standard output'),
  repo: optional(label, "Only this repo's records, without the audit log and the machine's usage"),
});
export type ExportInput = z.output<typeof exported>;

export const backup = z.strictObject({
  destination: optional(path, "A new file, or a folder; without it, the data directory's backups folder"),
});
export type BackupInput = z.output<typeof backup>;

export const restore = z.strictObject({ restore: path });
export type RestoreInput = z.output<typeof restore>;
