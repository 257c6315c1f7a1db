import { openCore } from '../main/core/api/open.ts';
import { logFailure } from '../main/core/hooks/failures.ts';
import type { Core } from '../main/core/operation/context.ts';
import type { Config } from '../main/core/platform/config.ts';
import { toFailure } from '../main/core/platform/errors.ts';
import { runBounded } from '../main/core/platform/spawn.ts';
import { readText } from '../main/core/platform/streams.ts';
import { parseReport } from '../main/core/usage/report.ts';
import { statusChip, statusSamples } from '../main/core/usage/statusline.ts';
import { print, printJson, printNotice, printUnaltered } from './output.ts';

/** A sample is not worth a frozen status line. The next tick takes another. */
const PATIENCE_MS = 1000;
const CHAIN_TIMEOUT_MS = 5000;
const MAX_INPUT_BYTES = 16 * 1024 * 1024;

/** One tick of Claude Code's status line. Always 0, and faults go to the log: any other code blanks the line. */
export async function runStatusline(
  config: Config,
  flags: { chain?: string | undefined; json?: boolean },
): Promise<number> {
  if (process.stdin.isTTY) {
    printNotice('Claude Code runs this, with JSON on standard input. `legion init` sets that up.');
    return 0;
  }
  const core = openCore(config, { patienceMs: PATIENCE_MS });
  const log = (error: unknown) => logFailure(core, 'statusline', toFailure(error).message);
  const input = (await readText(process.stdin, MAX_INPUT_BYTES).catch(log)) ?? '';
  const chained = flags.chain && !flags.json ? runChained(core, flags.chain, input) : '';
  let chip = '';
  try {
    const report = parseReport(input);
    if (flags.json) printJson(statusSamples(core, report, log));
    else chip = statusChip(core, report, log);
    core.store.close();
  } catch (error) {
    log(error);
  }
  const theirs = await chained;
  printUnaltered(theirs);
  // Their command may run `legion statusline` itself.
  if (!theirs.includes(chip)) print(chip);
  return 0;
}

/** The user's own status line, run as Claude Code would have run it. */
async function runChained(core: Core, command: string, input: string): Promise<string> {
  const { env } = core.config;
  const shell = process.platform === 'win32' ? env.CLAUDE_CODE_GIT_BASH_PATH || 'bash' : '/bin/sh';
  // Claude Code ends a tick that a newer one overtakes, and their command must not outlive it.
  const ended = new AbortController();
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(signal, () => ended.abort());
  const options = { env, input, timeoutMs: CHAIN_TIMEOUT_MS, signal: ended.signal };
  const { ok, stdout, stderr } = await runBounded(shell, ['-c', command], options);
  if (!ok && stderr && !ended.signal.aborted)
    logFailure(core, 'statusline', `Your own status line failed: ${stderr.trim()}`);
  return stdout.trimEnd();
}
