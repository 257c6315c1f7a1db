import { codeOf, LegionError, messageOf } from '../platform/errors.ts';

export function storeTooNew(file: string, found: number, known: number): LegionError {
  return new LegionError(
    'StoreTooNew',
    `${file} has format ${found}, and this Legion knows formats up to ${known}. Upgrade Legion.`,
  );
}

export function storeCorrupt(file: string, how: string, options?: ErrorOptions): LegionError {
  const message = `${file} is corrupt (${how}) and was left as it is. Run \`legion doctor\` for the way back.`;
  return new LegionError('StoreCorrupt', message, options);
}

/** Turns a failure of SQLite, or of the disk under it, into an error that says what to do. Others pass through. */
export function explainStoreError(error: unknown, file: string): unknown {
  const code = codeOf(error) ?? '';
  const cause = { cause: error };
  if (/^SQLITE_(BUSY|LOCKED)/.test(code)) {
    const message = `Another process kept ${file} locked for too long, and nothing was changed. Try again.`;
    return new LegionError('StoreBusy', message, cause);
  }
  if (/^(SQLITE_(FULL|IOERR)|ENOSPC|EDQUOT)/.test(code)) {
    const message = `Could not write to ${file}: the disk is full or failing (${code}). Nothing was changed. Free some space and try again.`;
    return new LegionError('StoreFull', message, cause);
  }
  if (/^(SQLITE_(READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|EISDIR)/.test(code)) {
    const message = `${file} is read-only or cannot be opened (${code}). Nothing was changed. Make its folder and every legion.sqlite* in it writable, or set LEGION_DATA_DIR.`;
    return new LegionError('StoreReadOnly', message, cause);
  }
  if (code === 'SQLITE_CORRUPT_VTAB') {
    return new LegionError('StoreCorrupt', 'The search index is corrupt. Run `legion reindex`.', cause);
  }
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return storeCorrupt(file, messageOf(error), cause);
  return error;
}
