import type { Core } from '../operation/context.ts';

export interface Pause {
  since: string;
  /** `quit` is the app's own, so that no daemon goes on waking agents behind the operator's back. */
  by: 'operator' | 'agent' | 'quit';
}

/** `behind` is connected, and still reading what the others have sent. */
export type LinkState = 'up' | 'behind' | 'down';

/** What holds for the whole host, and has to outlast the daemon. */
interface State {
  pause: Pause;
  /** When a resident process first ran. What was long pending by then starts no wave of wakes. */
  watching_since: string;
  /** An agent has met its usage limit, and wakes wait until then. */
  limited_until: string;
  /** The team has been told that the quota is spent. */
  quota_told: true;
  /** Why a repo's agent cannot be started, by repo. Only the resident process knows its own PATH. */
  unfit: Record<string, string>;
  /** Whether the resident process can take leases in the cluster. Unset with sync off. */
  link: LinkState;
  /** Since when each agent has waited only for another host's turn, or for its lease. */
  ready_since: [agent: string, since: string][];
}

export function readState<Key extends keyof State>({ store }: Core, key: Key): State[Key] | null {
  const [value] = store.column<string>('SELECT value FROM watch_state WHERE key = @key', { key });
  return value === undefined ? null : (JSON.parse(value) as State[Key]);
}

/** Null clears it. Gives whether that was a change; if not, it has taken no lock. */
export function writeState<Key extends keyof State>(core: Core, key: Key, state: State[Key] | null): boolean {
  const value = JSON.stringify(state);
  if (JSON.stringify(readState(core, key)) === value) return false;
  core.store.write((tx) => {
    tx.run('INSERT OR REPLACE INTO watch_state VALUES (@key, @value)', { key, value });
    tx.changed('watch_state', key);
  });
  return true;
}
