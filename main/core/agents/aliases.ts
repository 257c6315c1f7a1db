import type { Store } from '../store/store.ts';
import { addressOf } from './names.ts';

/** A rename in a cluster. */
interface Rename {
  old_name: string;
  new_name: string;
}

/**
 * The present name for the address of each name that a rename has touched, given the renames oldest first.
 * Each joins its two names for good, so a row can be brought up to date whenever it was written.
 */
function presentNames(renames: readonly Rename[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const { old_name, new_name } of renames) {
    const addresses = [old_name, new_name].map(addressOf);
    const joined = addresses.map((address) => names.get(address));
    for (const [address, name] of names) if (joined.includes(name)) names.set(address, new_name);
    for (const address of addresses) names.set(address, new_name);
  }
  return names;
}

export function readAliases(store: Store): Map<string, string> {
  return presentNames(store.all<Rename>('SELECT old_name, new_name FROM renames ORDER BY hlc, id'));
}
