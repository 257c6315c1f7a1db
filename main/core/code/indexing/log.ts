import fs from 'node:fs';
import path from 'node:path';
import { isSameName } from '../../agents/names.ts';
import type { Core } from '../../operation/context.ts';
import { stamp } from '../../platform/clock.ts';
import { ifExists, readLastLines } from '../../platform/files.ts';
import type { Paths } from '../../platform/paths.ts';
import { maskSecrets } from '../../platform/secrets.ts';
import { cut, withoutEscapes } from '../../platform/text.ts';

const MAX_LOG_BYTES = 1024 * 1024;
const MAX_LINE = 1000;

export type Log = (line: string) => void;

/** Appends to a repo's log. Once it is large it starts over, and one older file is kept. */
export function logOf({ config, clock }: Core, repo: string): Log {
  const file = path.join(config.paths.indexLogs, `${encodeURIComponent(repo)}.log`);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  return (line) => {
    if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES)
      fs.renameSync(file, `${file}.1`);
    fs.appendFileSync(file, `${stamp(clock())} ${cleanLine(line)}\n`, { mode: 0o600 });
  };
}

/** A package manager's error can quote a registry's address, token and all. */
export function cleanLine(line: string): string {
  return maskSecrets(cut(withoutEscapes(line).trimEnd(), MAX_LINE)).text;
}

/** The log of one repo, or of all. */
export function logFiles(paths: Paths, only: string | undefined): { repo: string; file: string }[] {
  return (ifExists(() => fs.readdirSync(paths.indexLogs)) ?? [])
    .filter((name) => name.endsWith('.log'))
    .sort()
    .map((name) => ({
      repo: decodeURIComponent(path.basename(name, '.log')),
      file: path.join(paths.indexLogs, name),
    }))
    .filter(({ repo }) => only === undefined || isSameName(repo, only));
}

export interface LogTail {
  repo: string;
  lines: string[];
}

export function tailLogs(paths: Paths, only: string | undefined, count: number): LogTail[] {
  return logFiles(paths, only).map(({ repo, file }) => ({
    repo,
    lines: (ifExists(() => readLastLines(file, 2 * MAX_LOG_BYTES)) ?? []).slice(0, -1).slice(-count),
  }));
}

/** Each call gives the lines that were added since the last one, or since this one. */
export function logFollower(paths: Paths, only: string | undefined): () => LogTail[] {
  const statOf = (file: string) => fs.statSync(file, { throwIfNoEntry: false });
  const read = new Map(logFiles(paths, only).map(({ file }) => [file, statOf(file)?.size ?? 0]));
  return () =>
    logFiles(paths, only).flatMap(({ repo, file }) => {
      if (statOf(file)?.size === read.get(file)) return [];
      const bytes = ifExists(() => fs.readFileSync(file)) ?? Buffer.alloc(0);
      const [before, end] = [read.get(file) ?? 0, bytes.lastIndexOf('\n') + 1];
      read.set(file, end);
      // A shorter file has started over.
      return [
        {
          repo,
          lines: bytes
            .toString('utf8', end < before ? 0 : before, end)
            .split('\n')
            .slice(0, -1),
        },
      ];
    });
}
