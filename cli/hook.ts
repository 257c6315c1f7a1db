import { openCore } from '../main/core/api/open.ts';
import { MAX_PAYLOAD_BYTES, parseJson } from '../main/core/hooks/event.ts';
import { HOOK_PATIENCE_MS, handleHook } from '../main/core/hooks/handle.ts';
import type { Config } from '../main/core/platform/config.ts';
import { readText } from '../main/core/platform/streams.ts';
import { printError, printJson, printNotice } from './output.ts';
import { keepLauncherCurrent } from './upkeep.ts';

/** One event on stdin, its answer on stdout. It gives 0, since any other code could block the agent; but 2 is how a nudge starts a turn. */
export async function runHook(config: Config): Promise<number> {
  const core = openCore(config, { patienceMs: HOOK_PATIENCE_MS });
  const { answer, failure } = await handleHook(core, async () =>
    parseJson(await readText(process.stdin, MAX_PAYLOAD_BYTES)),
  );
  const rewake = answer && 'rewake' in answer ? answer.rewake : null;
  if (rewake) printNotice(rewake.replace('[Legion] ', ''));
  else if (answer) printJson(answer);
  if (failure) printError(failure.message);
  core.store.close();
  await keepLauncherCurrent(config);
  return rewake ? 2 : 0;
}
