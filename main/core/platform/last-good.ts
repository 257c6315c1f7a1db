import path from 'node:path';
import { messageOf } from './errors.ts';
import { readTextIfExists, writeAtomically } from './files.ts';
import type { Paths } from './paths.ts';

// Agents are woken and hooks run while the operator edits a settings file. So the resident process keeps
// a copy of each file that reads well, and a broken edit leaves every reader on that copy.

export interface Reading<Value> {
  value: Value;
  /** What is wrong with the file, when the value comes from its last good copy. */
  problem: string | null;
}

const copyOf = (paths: Paths, file: string) =>
  path.join(paths.lastGood, path.basename(path.dirname(file)), path.basename(file));

/** Parses a settings file, which may be missing. Broken and with no good copy, it throws. */
export function readOrLastGood<Value>(
  paths: Paths,
  file: string,
  parse: (source: string) => Value,
): Reading<Value> {
  try {
    return { value: parse(readTextIfExists(file) ?? ''), problem: null };
  } catch (error) {
    const copy = readTextIfExists(copyOf(paths, file));
    if (copy === undefined) throw error;
    return { value: parse(copy), problem: `${messageOf(error)} Until then, its last good version is used.` };
  }
}

/** Keeps a copy of the file, if `parse` accepts it. */
export function keepIfGood(paths: Paths, file: string, parse: (source: string) => unknown): void {
  let source: string;
  try {
    source = readTextIfExists(file) ?? '';
    parse(source);
  } catch {
    return;
  }
  if (readTextIfExists(copyOf(paths, file)) !== source) writeAtomically(copyOf(paths, file), source);
}
