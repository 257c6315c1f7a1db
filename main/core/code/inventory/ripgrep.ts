import type { Config } from '../../platform/config.ts';
import { LegionError } from '../../platform/errors.ts';
import { findCheckout } from '../../platform/git.ts';
import { type Ended, runStreaming } from '../../platform/spawn-stream.ts';
import { preview } from '../../platform/text.ts';

const TIMEOUT_SECS = 120;

export interface Reach {
  hidden: boolean;
  ignored: boolean;
}

/** The arguments that say which files of a folder count, for the inventory and for a search alike. */
export function walkArguments({ env }: Config, folder: string, { hidden, ignored }: Reach): string[] {
  return [
    '--glob=!.git',
    ...(hidden ? ['--hidden'] : []),
    // Claude Code keeps whole copies of the repo there.
    ...(ignored ? ['--no-ignore'] : ['--glob=!**/.claude/worktrees']),
    // Outside git, ripgrep would pass over a .gitignore. Those above the folder belong to something else.
    ...(findCheckout(env, folder) ? [] : ['--no-require-git', '--no-ignore-parent']),
  ];
}

/** Runs the bundled ripgrep in a folder. Its output is cut at each NUL, the one character that no path holds. */
export async function ripgrep(
  { env }: Config,
  folder: string,
  args: readonly string[],
  take: (record: string) => void,
): Promise<Ended> {
  const { rgPath } = await import('@vscode/ripgrep');
  const ended = await runStreaming(
    rgPath,
    ['--no-config', '--no-ignore-messages', '--null', '--path-separator=/', ...args],
    { env, cwd: folder, separator: '\0', timeoutMs: TIMEOUT_SECS * 1000 },
    take,
  );
  // 1 is no match, and 2 an error that it may have gone on from.
  if (ended.code !== null && ended.code <= 2) return ended;
  const cause = ended.timedOut ? `did not end within ${TIMEOUT_SECS} s` : 'was ended';
  throw new LegionError(
    'FileError',
    `ripgrep ${cause} in ${folder}. Name large generated folders in .gitignore or .ignore. ${preview(ended.stderr, 300)}`.trim(),
  );
}
