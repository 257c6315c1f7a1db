import { knownFolders } from '../../agents/checkouts.ts';
import type { Core } from '../../operation/context.ts';
import { NO_ROW } from '../../store/outbox.ts';
import { isManual } from '../../usage/mode.ts';
import type { Plan } from './plan.ts';

/**
 * Carries out a rename that was made elsewhere. This machine's operator was not asked, so what they allowed
 * one repo must not pass to another that it joins: trust is asked for again, and manual mode stays on.
 */
export function withoutLoosening(core: Core, { from, to, merges }: Plan, rename: () => void): void {
  const { store } = core;
  const here = [from.name, to.name].filter((name) => isHere(core, name));
  const wasManual = here.some((name) => isManual(core, name));
  store.write((tx) => {
    rename();
    const params = { repo: to.name };
    if (merges && here.length === 2) {
      const { changes } = tx.run("DELETE FROM trust WHERE repo = @repo AND state = 'trusted'", params);
      if (changes > 0) tx.changed('trust', NO_ROW);
    }
    if (wasManual && !isManual(core, to.name)) {
      tx.run("INSERT OR REPLACE INTO autonomy_modes VALUES (@repo, 'manual')", params);
      tx.changed('autonomy_modes', to.name);
    }
  });
}

/** Whether this machine has a folder of the repo, or has decided something about it. */
function isHere(core: Core, repo: string): boolean {
  const decided =
    'SELECT 1 FROM trust WHERE repo = @repo UNION SELECT 1 FROM autonomy_modes WHERE repo = @repo';
  try {
    return core.store.number(decided, { repo }) === 1 || knownFolders(core, repo).length > 0;
  } catch {
    // watch.toml cannot be read, and may name it.
    return true;
  }
}
