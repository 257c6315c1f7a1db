import { findCheckout } from '../platform/git.ts';
import type { GuardedCall } from './guard.ts';
import { gitOf } from './shell/git.ts';
import { repoOfCommand } from './whereabouts.ts';

const COMMITTING = new Set(['revert', 'merge', 'cherry-pick', 'rebase', 'am', 'pull']);
/** Git is started for each. */
const MAX_FOLDERS = 10;

/** The checkouts of watched repos in which a line has git make commits without `git commit`. */
export function committingIn(call: GuardedCall): { repo: string; checkout: string }[] {
  const byFolder = new Map(
    call.line.commands.flatMap((command) => {
      const git = gitOf(command);
      return git && COMMITTING.has(git.verb) ? [[git.cwd ?? call.cwd, command] as const] : [];
    }),
  );
  return [...byFolder].slice(0, MAX_FOLDERS).flatMap(([folder, command]) => {
    const repo = repoOfCommand(call, command, folder);
    const found = repo && findCheckout(call.context.config.env, folder);
    return found ? { repo: repo.name, checkout: found.top } : [];
  });
}
