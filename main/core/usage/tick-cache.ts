import fs from 'node:fs';
import path from 'node:path';
import type { Core } from '../operation/context.ts';
import { DAY } from '../platform/clock.ts';
import { ifExists, writeAtomically } from '../platform/files.ts';
import { isObject, parseLine } from '../platform/jsonl.ts';
import type { Figures } from './rate-limits.ts';
import type { Progress } from './tail.ts';

/** What a session's last tick leaves for its next. */
export interface LastTick {
  /** Null for a chip that is not to be shown again. */
  shown: { chip: string; at: number } | null;
  progress: Progress;
  /** The rate limits that it has already stored. */
  figures: Figures | null;
}

/** Raise it when `LastTick` changes. */
const FORMAT = 1;
const KEPT_MS = 7 * DAY;

const folderOf = ({ config }: Core) => path.join(config.paths.data, 'cache/statusline');

/** A file that is missing or damaged only costs one full read of the transcript. */
export function readLastTick(core: Core, sessionId: string): LastTick | undefined {
  const saved = parseLine(
    ifExists(() => fs.readFileSync(path.join(folderOf(core), sessionId), 'utf8')) ?? '',
  );
  return isObject(saved) && saved.format === FORMAT ? (saved.tick as LastTick) : undefined;
}

export function saveLastTick(core: Core, sessionId: string, tick: LastTick): void {
  const file = path.join(folderOf(core), sessionId);
  const isNew = !fs.existsSync(file);
  writeAtomically(file, JSON.stringify({ format: FORMAT, tick }));
  if (isNew) forgetOldSessions(core);
}

function forgetOldSessions(core: Core): void {
  for (const name of fs.readdirSync(folderOf(core))) {
    const file = path.join(folderOf(core), name);
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats?.isFile() && core.clock().getTime() - stats.mtimeMs > KEPT_MS) fs.rmSync(file, { force: true });
  }
}
