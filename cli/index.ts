import fs from 'node:fs';
import { enableCompileCache } from 'node:module';
import path from 'node:path';
import { type Config, loadConfig } from '../main/core/platform/config.ts';
import { toFailure } from '../main/core/platform/errors.ts';
import { ifExists } from '../main/core/platform/files.ts';
import { printError } from './output.ts';
import { useWarmCode } from './warm-code.ts';

const FREQUENT = ['hook', 'statusline', 'post', 'recall', 'sym'];

async function main(args: string[], config: Config): Promise<number> {
  // Only once there is a data directory: `--help` and a dry run create nothing.
  if (fs.existsSync(config.paths.data)) {
    const { compileCache } = config.paths;
    enableCompileCache(compileCache);
    const word = FREQUENT.find((one) => one === args[0]);
    if (word) useWarmCode(path.join(import.meta.dirname, 'chunks'), path.join(compileCache, word));
  }
  // A hook is on every agent's critical path, so it loads neither commander nor zod.
  if (args.length === 1 && args[0] === 'hook') return (await import('./hook.ts')).runHook(config);
  // Nor does the status line, as `init` sets it: it runs after every message.
  if (args[0] === 'statusline' && (args.length === 1 || (args.length === 3 && args[1] === '--chain')))
    return (await import('./statusline.ts')).runStatusline(config, { chain: args[2] });
  if (args[0] === '__complete')
    return (await import('./completion/complete.ts')).runComplete(args.slice(1), config);
  return (await import('./program.ts')).runProgram(args, config);
}

// A shell can stand in a folder that has since been deleted.
const cwd = ifExists(() => process.cwd()) ?? null;

main(process.argv.slice(2), loadConfig(process.env, cwd)).then(
  (code) => {
    process.exitCode = code;
  },
  (error: unknown) => {
    const { code, message } = toFailure(error);
    printError(message);
    process.exitCode = code === 'Usage' ? 2 : 1;
  },
);
