/** What a row's hash covers, in order, after the hash of the row before it from the same origin. */
export const CHAINED = [
  'id',
  'origin',
  'hlc',
  'created_at',
  'actor',
  'agent',
  'action',
  'target_type',
  'target_ref',
  'task_id',
  'source_type',
  'details',
  'outcome',
] as const;

export type Chained = Record<(typeof CHAINED)[number], string | number | null>;

/** `previous` is empty for an origin's first row. */
export function hashOf(previous: string, row: Chained): string {
  const text = JSON.stringify([previous, ...CHAINED.map((column) => row[column])]);
  // Loaded here, so that a hook that audits nothing does not pay for it.
  return process.getBuiltinModule('node:crypto').hash('sha256', text);
}
