/**
 * The tables behind what the views read. `clock` stands for what time alone changes, such as a dead session,
 * and `resident` for the app having begun to wake agents.
 */
export const TABLES = {
  repos: ['repos', 'watch.toml'],
  memory: ['reflections', 'boosts', 'decision_links'],
  posts: ['reflections', 'posts', 'resolutions', 'retired_asks', 'mailboxes', 'watch.toml', 'clock'],
  sessions: ['sessions', 'peers', 'clock'],
  conflicts: ['conflicts', 'decisions', 'reflections', 'documents', 'issues', 'pulls', 'tasks', 'schedules'],
  needs: [
    'approvals',
    'decisions',
    'tasks',
    'deferrals',
    'trust',
    'broken_files',
    'handovers',
    'link_state',
    'cluster.toml',
  ],
  cluster: ['link_state', 'peers', 'cluster.toml', 'resident', 'clock'],
  quality: ['gates', 'gate_voids', 'findings', 'finding_outcomes'],
  wakes: [
    'wake_attempts',
    'wake_marks',
    'wake_requests',
    'wake_leases',
    'wake_holders',
    'peers',
    'autonomy_modes',
    'watch_state',
    'nudges',
    'rate_limit_samples',
    'spend_totals',
    'watch.toml',
    'resident',
  ],
  work: [
    'issues',
    'pulls',
    'seen_pulls',
    'mirrored_issues',
    'source_states',
    'documents',
    'gates',
    'gate_voids',
    'approvals',
    'decisions',
    'claims',
    'closures',
    'tasks',
    'deferrals',
  ],
} as const;

const listeners = new Set<{ tables: readonly string[]; changed(): void }>();

/** Calls `changed` when one of `tables` changes, or when anything may have. Returns the way to stop. */
export function onChange(tables: readonly string[], changed: () => void): () => void {
  const listener = { tables, changed };
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function announceChange(tables: readonly string[] = ['*']): void {
  for (const listener of listeners) {
    if (tables.some((table) => table === '*' || listener.tables.includes(table))) listener.changed();
  }
}
