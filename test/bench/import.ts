import fs from 'node:fs';
import path from 'node:path';
import { createEnvironment, PROJECT_ROOT } from '../support/environment.ts';
import { createWriter, REPOS } from './large-store.ts';
import { result, timeNode } from './measure.ts';

const NOTES = 100_000;
const LEGION = path.join(PROJECT_ROOT, 'cli/bin/legion.cjs');

/** Each import goes into a new store, by the built CLI. The second reads an export of the first. */
export function importSpeed(_box, N) {
  const [first, second] = [createEnvironment(), createEnvironment()];
  try {
    const { text } = createWriter(3);
    const [notes, exported] = ['notes.jsonl', 'export.jsonl'].map((name) => path.join(first.home, name));
    const lineOf = (_, n) => JSON.stringify({ repo: REPOS[n % REPOS.length], text: text(500) });
    fs.writeFileSync(notes, Array.from({ length: NOTES }, lineOf).join('\n'));
    const timeImport = ({ env }, file) =>
      timeNode([LEGION, 'import', file], { env, expect: `${NOTES} added` });

    const plain = timeImport(first, notes);
    timeNode([LEGION, 'export', '--output', exported], { env: first.env });
    return [
      result('Import 100,000 plain reflections', plain, { base: N, budget: 400 }),
      result('Import an export of them', timeImport(second, exported), { base: N, budget: 400 }),
    ];
  } finally {
    first.remove();
    second.remove();
  }
}
