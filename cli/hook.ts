import { openCore } from '../main/core/api/open.ts';
import { MAX_PAYLOAD_BYTES, parseJson } from '../main/core/hooks/event.ts';
import { HOOK_PATIENCE_MS, handleHook } from '../main/core/hooks/handle.ts';
import type { Config } from '../main/core/platform/config.ts';
import { readText } from '../main/core/platform/streams.ts';
import { printError, printJson } from './output.ts';
import { keepLauncherCurrent } from './upkeep.ts';

/** One event on stdin, its answer on stdout. Always 0: any other code could block the agent. */
export async function runHook(config: Config): Promise<number> {
  const core = openCore(config, { patienceMs: HOOK_PATIENCE_MS });
  const { answer, failure } = await handleHook(core, async () =>
    parseJson(await readText(process.stdin, MAX_PAYLOAD_BYTES)),
  );
  if (answer) printJson(answer);
  if (failure) printError(failure.message);
  core.store.close();
  await keepLauncherCurrent(config);
  return 0;
}
