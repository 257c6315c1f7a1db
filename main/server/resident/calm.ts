import { readLinkState } from '../../core/cluster/link/state.ts';
import type { Change } from '../../core/store/follow.ts';
import type { Store } from '../../core/store/store.ts';

const FAR_BEHIND = 1000;
const GATHER_MS = 2000;

/**
 * Passes each change on at once, but gathers them while sync reads a long backlog. Otherwise every job would look
 * at the store again after each batch, which costs more than the batch.
 */
export function calmDuringCatchUp(
  store: Store,
  listener: (change: Change) => void,
): (change: Change) => void {
  const gathered = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  function tell(): void {
    clearTimeout(timer);
    timer = undefined;
    const tables = [...gathered];
    gathered.clear();
    listener({ tables });
  }
  return ({ tables }) => {
    for (const table of tables) gathered.add(table);
    // Each batch of a backlog changes `link_state`.
    if (tables.includes('link_state') && isFarBehind(store)) timer ??= setTimeout(tell, GATHER_MS).unref();
    else tell();
  };
}

function isFarBehind(store: Store): boolean {
  try {
    const { replicating, rows_pending } = readLinkState(store);
    return replicating === 1 && rows_pending > FAR_BEHIND;
  } catch {
    // The jobs will meet the same fault, and report it.
    return false;
  }
}
