import type { Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { awaitGit, runGit } from '../platform/git.ts';
import type { Environment } from '../platform/paths.ts';
import { maskSecrets } from '../platform/secrets.ts';
import type { RunOptions, RunResult } from '../platform/spawn.ts';
import { cutStart, withoutEscapes } from '../platform/text.ts';

/** A repo's hooks may run its whole test suite. */
export const HOOKS_MS = 30 * 60_000;

/** Git has no terminal here, and these keep it from opening a dialog that nobody may be there to answer. */
const NO_PROMPTS = { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never', SSH_ASKPASS_REQUIRE: 'never' };

const MAX_SHOWN = 20_000;

/** What a git command that only touches the disk prints. Its failure is thrown, and never passes for an empty answer. */
export function readGit(
  env: Environment,
  cwd: string,
  args: readonly string[],
  options: Pick<RunOptions, 'input' | 'encoding'> = {},
): string {
  const { ok, stdout, stderr } = runGit(args, { env, cwd, timeoutMs: 120_000, ...options });
  if (ok) return stdout;
  throw gitFailure(`\`git ${args[0]}\` failed in ${cwd}.`, stderr);
}

/** A git command that may wait for a remote, a signer or hooks, but never for a person at a prompt. */
export function waitForGit(
  { config, stop }: Core,
  cwd: string,
  args: readonly string[],
  options: { timeoutMs: number; input?: string },
): Promise<RunResult> {
  return awaitGit(args, { env: { ...config.env, ...NO_PROMPTS }, cwd, signal: stop, ...options });
}

/** The end of what git and its hooks printed, without colours or credentials. */
export function readable(output: string): string {
  const plain = withoutEscapes(output).replace(/\r\n?/g, '\n');
  return cutStart(maskSecrets(plain).text.trim(), MAX_SHOWN);
}

export function gitFailure(summary: string, output: string): LegionError {
  return new LegionError('GitFailed', `${summary}\n${readable(output)}`.trimEnd());
}
