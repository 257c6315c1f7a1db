import fs from 'node:fs';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { ifExists } from '../platform/files.ts';
import { appendRecords, recordsFromEnd } from '../platform/jsonl.ts';
import { cut } from '../platform/text.ts';

export interface HookFailure {
  ts: string;
  event: string;
  message: string;
}

/** A broken store fails at every tool call, so the log starts over at this size and keeps one older file. */
const MAX_LOG_BYTES = 1024 * 1024;

/** Never throws: the disk that broke the hook may refuse the log too, and the hook must still let the agent go on. */
export function logFailure({ config, clock }: Core, event: string, message: string): void {
  const file = config.paths.hookErrors;
  try {
    if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES)
      fs.renameSync(file, `${file}.1`);
    appendRecords(file, [{ ts: stamp(clock()), event: cut(event, 60), message: cut(message, 1000) }]);
  } catch {
    // The host also writes the message to stderr.
  }
}

/** The failures since a time, newest first. */
export function failuresSince({ config }: Core, since: string): HookFailure[] {
  const records = ifExists(() => [...recordsFromEnd(config.paths.hookErrors, MAX_LOG_BYTES)]) ?? [];
  return records
    .map(({ ts, event, message }) => ({ ts: String(ts), event: String(event), message: String(message) }))
    .filter(({ ts }) => ts >= since);
}
