import fs from 'node:fs';
import path from 'node:path';
import { createWork } from './work.ts';

/** `createWork`, with the ways in and out. */
export function createMover(options) {
  const work = createWork(options);
  const { box, call, core } = work;
  let files = 0;
  const nextFile = () => path.join(box.home, `file-${++files}.jsonl`);
  const exportFile = async (rest) => (await call('transfer.export', { output: nextFile(), ...rest })).file;
  return {
    ...work,
    exportFile,
    exportLines: async (rest) => linesIn(await exportFile(rest)),
    importFile: (file, rest, actor) => call('transfer.import', { file, ...rest }, actor),
    /** Writes these lines to a new file: objects as JSON, strings as they are. */
    fileOf: (...lines) =>
      box.write(
        nextFile(),
        lines.map((one) => (typeof one === 'string' ? one : JSON.stringify(one))).join('\n'),
      ),
    count: (table) => core.store.number(`SELECT count(*) FROM ${table}`),
    isPaused: () => core.store.number("SELECT value != 'null' FROM watch_state WHERE key = 'pause'") === 1,
  };
}

export const linesIn = (file) =>
  fs
    .readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
