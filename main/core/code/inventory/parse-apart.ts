import path from 'node:path';
import type { Config } from '../../platform/config.ts';
import { LegionError } from '../../platform/errors.ts';
import { readInstall, runtimeOf } from '../../platform/install.ts';
import { runStreaming } from '../../platform/spawn-stream.ts';
import { preview } from '../../platform/text.ts';
import { nothingParsed, type Parsed } from './parse-file.ts';

const TIMEOUT_MS = 120_000;

/**
 * Parses files in a process of its own, and gives a result for each. Both parsers are native, and a file
 * that is nested deeply enough kills the process that they are in. Such a file is passed over.
 */
export async function parseApart({ env }: Config, root: string, files: readonly string[]): Promise<Parsed[]> {
  const install = readInstall();
  const results: Parsed[] = [];
  while (results.length < files.length) {
    const done = results.length;
    const { code, timedOut, stderr } = await runStreaming(
      runtimeOf(install),
      [path.join(install.root, 'out/main/parser.js')],
      {
        // In a packaged app, the runtime is Electron.
        env: { ...env, ELECTRON_RUN_AS_NODE: '1' },
        input: JSON.stringify(files.slice(done).map((file) => path.join(root, file))),
        separator: '\n',
        timeoutMs: TIMEOUT_MS,
      },
      (line) => results.push(JSON.parse(line) as Parsed),
    );
    if (code === 1) {
      const cause = preview(stderr, 300);
      throw new LegionError(
        'Unexpected',
        `The parsers did not start: ${cause}. Install Legion again, with Node 20.19, 22.12 or later.`,
      );
    }
    // On a busy machine, the file in hand at the timeout may only have been the last of many.
    const isToBlame = !timedOut || results.length === done;
    if (isToBlame && results.length < files.length) results.push(nothingParsed('unparsable'));
  }
  return results;
}
