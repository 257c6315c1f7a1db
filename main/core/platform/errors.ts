export type ErrorCode =
  | 'Usage'
  | 'InvalidInput'
  | 'Refused'
  | 'OperatorOnly'
  | 'Untrusted'
  | 'AmbiguousId'
  | 'ReflectionNotFound'
  | 'ReflectionRepoMismatch'
  | 'NearDuplicate'
  | 'NotFound'
  | 'NoModel'
  | 'IssueNotFound'
  | 'SourceFailed'
  | 'GitFailed'
  | 'GateRefused'
  | 'NotALegionDb'
  | 'LegionDbCorrupt'
  | 'BadConfig'
  | 'FileError'
  | 'StoreBusy'
  | 'StoreCorrupt'
  | 'StoreFull'
  | 'StoreReadOnly'
  | 'StoreTooNew'
  | 'Unexpected';

/** A failure the user can act on. Its message names the cause and the next step. */
export class LegionError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** An error in the form that crosses IPC, HTTP and MCP. */
export interface Failure {
  code: ErrorCode;
  message: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or SQLite error, such as `ENOENT` or `SQLITE_BUSY`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

const FREE_SPACE = 'Free some space and try again.';
const DISK_FAULTS: Readonly<Record<string, string>> = {
  ENOSPC: `the disk is full. ${FREE_SPACE}`,
  EDQUOT: `your disk quota is used up. ${FREE_SPACE}`,
  EFBIG: 'it would be larger than a file may be here. Raise that limit, or use another disk.',
  EROFS: 'its disk is read-only. Make it writable and try again.',
};

/** Says which file a failed write was for. Node names the staged file or, when the disk is full, none. */
export function aboutFile(error: unknown, file: string): unknown {
  return error instanceof Error ? Object.assign(error, { dest: file }) : error;
}

/** What the system said, with the next step where that is known. */
function systemMessage(error: Error): string {
  const code = codeOf(error) ?? '';
  // The `path` of a copy is its source.
  const target = 'dest' in error ? ` ${error.dest}` : 'path' in error ? ` ${error.path}` : '';
  if (code in DISK_FAULTS) return `Could not write${target}: ${DISK_FAULTS[code]}`;
  return code === 'EACCES' ? `${error.message}. Check its owner and permissions.` : error.message;
}

export function toFailure(error: unknown): Failure {
  if (error instanceof LegionError) return { code: error.code, message: error.message };
  if (error instanceof Error && 'syscall' in error)
    return { code: 'FileError', message: systemMessage(error) };
  return { code: 'Unexpected', message: `${messageOf(error)}. Run \`legion doctor\` to check this install.` };
}
