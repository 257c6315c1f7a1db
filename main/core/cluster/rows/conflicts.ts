import * as z from 'zod/mini';
import { OVERRULED, selectApprovals } from '../../approvals/approval.ts';
import { IDENTITY, selectReflections } from '../../memory/reflection.ts';
import { IS_DISPLACED, liveRoots } from '../../memory/roots.ts';
import type { Core } from '../../operation/context.ts';
import { limit } from '../../operation/fields.ts';
import { preview } from '../../platform/text.ts';
import { isEdited } from '../../store/edits.ts';
import type { Row } from '../../transfer/format/tables.ts';
import { REST, SAYS } from '../../transfer/merge/rules.ts';

export const conflictsSchema = z.strictObject({ limit: limit(50, 'conflicts') });

/** Two machines changed the same thing, neither knowing of the other's change, and one change stands. */
export interface Conflict {
  id: string;
  /** When the losing change was made. */
  created_at: string;
  /** The node that made it. */
  origin: string;
  /** The row that it was made to. */
  table: string;
  key: string;
  /** That row as a person would name it. */
  subject: string;
  field: string;
  lost: string;
  /** What the field holds now. */
  kept: string;
}

const numbered = ({ repo, number }: Row) => `${repo}#${number}`;

const SUBJECTS = {
  reflections: ({ id }: Row) => `reflection ${id}`,
  documents: ({ name }: Row) => `document ${name}`,
  issues: (row: Row) => `issue ${numbered(row)}`,
  pulls: (row: Row) => `pull request ${numbered(row)}`,
  tasks: ({ id }: Row) => `task ${id}`,
  schedules: ({ name }: Row) => `schedule "${name}"`,
};

/** Newest first. */
export function listConflicts(core: Core, input: z.output<typeof conflictsSchema>): Conflict[] {
  return [...lostEdits(core, input.limit), ...overruledApprovals(core), ...displacedRoots(core)]
    .sort((a, b) => (a.created_at + a.id < b.created_at + b.id ? 1 : -1))
    .slice(0, input.limit);
}

function lostEdits({ store }: Core, most: number): Conflict[] {
  const records = store.all<Omit<Conflict, 'subject' | 'kept'>>(
    'SELECT id, created_at, origin, table_name AS "table", key, field, lost FROM conflicts ORDER BY hlc DESC LIMIT @most',
    { most },
  );
  return records.flatMap((record) => {
    const { table, key, field } = record;
    // The record may have come ahead of its row.
    const row = isEdited(table) && store.get<Row>(`SELECT * FROM ${table} WHERE id = @key`, { key });
    if (!row) return [];
    const shown = (value: string) =>
      (field === 'revision' &&
        store.column<string>('SELECT payload FROM document_revisions WHERE id = @value', { value })[0]) ||
      value;
    const kept = SAYS[table]?.[field === 'text' ? REST : field]?.(row) ?? '';
    return [{ ...record, subject: SUBJECTS[table](row), lost: shown(record.lost), kept: shown(kept) }];
  });
}

function overruledApprovals(core: Core): Conflict[] {
  const decisions = core.store.all<Pick<Conflict, 'id' | 'created_at' | 'origin' | 'key'>>(
    `SELECT id, created_at, origin, approval_id AS key FROM decisions own WHERE ${OVERRULED}`,
  );
  return decisions.flatMap((decision) =>
    selectApprovals(core, 'WHERE a.id = @key', decision).map(
      ({ repo, number, criterion, state, reason }) => ({
        ...decision,
        table: 'approvals',
        subject: `criterion "${preview(criterion, 60)}" of ${repo}#${number}`,
        field: 'decision',
        lost: 'approved',
        kept: reason ? `${state}: ${reason}` : state,
      }),
    ),
  );
}

function displacedRoots(core: Core): Conflict[] {
  const clauses = `WHERE r.id IN (SELECT id FROM displaced_roots) AND ${IS_DISPLACED}`;
  return selectReflections(core, clauses).map(({ id, repo, text, created_at }) => ({
    id,
    created_at,
    origin: core.store.column<string>('SELECT origin FROM reflections WHERE id = @id', { id })[0] ?? '',
    table: 'reflections',
    key: id,
    subject: `reflection ${id} of ${repo}`,
    field: 'identity',
    lost: text,
    kept: liveRoots(core, repo, IDENTITY, 1)[0]?.text ?? '',
  }));
}
