import type { SqlValue } from './store.ts';

// What a row keeps of its edits, so that two machines' versions can be merged a field at a time.

/** The fields of the rows that can be edited. The columns of one field change, and merge, together. */
export const FIELDS = {
  reflections: { domain: ['domain'], parent: ['parent_id'], archived: ['archived_at'] },
  documents: {
    revision: ['revision', 'revision_id', 'title', 'governs'],
    status: ['status'],
    archived: ['archived_at'],
  },
  issues: { title: ['title'], body: ['body', 'outline'], state: ['state', 'closed_at'] },
  pulls: {
    title: ['title'],
    body: ['body', 'closes'],
    draft: ['draft'],
    state: ['state', 'merge_sha'],
    head: ['head_sha'],
  },
  tasks: { status: ['status', 'note'] },
  schedules: {
    name: ['name'],
    repo: ['repo'],
    command: ['command'],
    timing: ['cron', 'tz', 'active_start', 'active_end'],
    enabled: ['enabled'],
    next: ['next_run'],
  },
} as const satisfies Record<string, Record<string, readonly string[]>>;

export type EditedTable = keyof typeof FIELDS;
export const isEdited = (table: string): table is EditedTable => Object.hasOwn(FIELDS, table);

/** For each origin, the clock of its last edit that a field's value was written in knowledge of. */
export type Seen = Readonly<Record<string, number>>;

export interface Edits {
  /** The row's clock before its first edit. */
  born: number;
  /** A field that was never edited is left out. */
  fields: Readonly<Record<string, Seen>>;
}

type Row = Readonly<Record<string, SqlValue>>;

export function editsOf({ edits, hlc }: Row): Edits {
  return typeof edits === 'string' ? (JSON.parse(edits) as Edits) : { born: Number(hlc ?? 0), fields: {} };
}

const sorted = <Value>(entries: [string, Value][]) =>
  Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));

/** The same text on every machine. */
export function editsText({ born, fields }: Edits): string {
  const each = Object.entries(fields).map(([field, seen]): [string, Seen] => [
    field,
    sorted(Object.entries(seen)),
  ]);
  return JSON.stringify({ born, fields: sorted(each) });
}

/** The edit that gave a field its value. A clock is past all that it has seen, so that is the latest. */
export function lastEdit(seen: Seen = {}): { origin: string; hlc: number } {
  const [origin, hlc] = Object.entries(seen).reduce(
    (latest, one) => (one[1] > latest[1] ? one : latest),
    ['', 0],
  );
  return { origin, hlc };
}

/** A row's `edits` once `origin` has changed the fields in which `after` differs from `before`. */
export function withEdit(table: EditedTable, before: Row, after: Row, origin: string, hlc: number): string {
  const { born, fields } = editsOf(before);
  const changed = Object.entries<readonly string[]>(FIELDS[table])
    .filter(([, columns]) => columns.some((name) => after[name] !== before[name]))
    .map(([field]) => [field, { ...fields[field], [origin]: hlc }]);
  return editsText({ born, fields: { ...fields, ...Object.fromEntries(changed) } });
}
