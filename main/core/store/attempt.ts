import { LegionError, messageOf } from '../platform/errors.ts';
import type { Store } from './store.ts';

/**
 * Runs `work` as a part of the caller's transaction that may fail alone, and gives why it did, or null.
 * A failure of the store itself is thrown, since nothing could be recorded about it.
 */
export function attemptWrite(store: Store, work: () => void): string | null {
  try {
    store.write(work);
    return null;
  } catch (error) {
    if (!store.inTransaction || (error instanceof LegionError && error.code.startsWith('Store'))) throw error;
    return messageOf(error);
  }
}
