import fs from 'node:fs';
import path from 'node:path';
import type { Core } from '../../operation/context.ts';
import { ifExists } from '../../platform/files.ts';

const KINDS = ['daily', 'manual', 'before-import', 'before-restore', 'before-format'] as const;

export interface Backup {
  name: string;
  path: string;
  /** `other` is a file that someone put in the folder. */
  kind: (typeof KINDS)[number] | 'other';
  created_at: string;
  bytes: number;
}

export function describeBackup(file: string): Backup {
  const name = path.basename(file);
  const { mtime, size } = fs.statSync(file);
  const kind = KINDS.find((one) => name.startsWith(`${one}-`)) ?? 'other';
  return { name, path: file, kind, created_at: mtime.toISOString(), bytes: size };
}

/** Newest first. It needs no store, so it works when that is corrupt. */
export function listBackups({ config: { paths } }: Pick<Core, 'config'>): Backup[] {
  return (ifExists(() => fs.readdirSync(paths.backups)) ?? [])
    .filter((name) => name.endsWith('.sqlite'))
    .flatMap((name) => ifExists(() => describeBackup(path.join(paths.backups, name))) ?? [])
    .sort((a, b) => b.created_at.localeCompare(a.created_at) || b.name.localeCompare(a.name));
}

/** Not what a restore put aside, or restoring the latest a second time would undo the first. */
export function latestBackup(core: Pick<Core, 'config'>): Backup | undefined {
  return listBackups(core).find(({ kind }) => kind !== 'before-restore');
}

/** A name that sorts by time, and that every file system takes. */
export function backupName(kind: Backup['kind'], now: Date): string {
  return `${kind}-${now.toISOString().replace(/[:.]/g, '-')}.sqlite`;
}
