import * as z from 'zod/mini';
import { hostName, readPeers } from '../../agents/hosts.ts';
import { OVERRULING, selectApprovals } from '../../approvals/approval.ts';
import { IDENTITY, selectReflections } from '../../memory/reflection.ts';
import { IS_DISPLACED, liveRoots } from '../../memory/roots.ts';
import type { Core } from '../../operation/context.ts';
import { limit } from '../../operation/fields.ts';
import { preview } from '../../platform/text.ts';
import { type EditedTable, isEdited } from '../../store/edits.ts';
import type { Row } from '../../transfer/format/tables.ts';
import { REST, SAYS } from '../../transfer/merge/rules.ts';

export const conflictsSchema = z.strictObject({ limit: limit(50, 'conflicts') });

/** Two machines changed the same thing, neither knowing of the other's change, and one change stands. */
export interface Conflict {
  id: string;
  /** When the losing change was made. */
  created_at: string;
  /** The node that made it, and its host's name, or the start of its id when that host is not known here. */
  origin: string;
  host: string;
  /** What it was made to, and that one's name, number or id. */
  kind: (typeof SUBJECTS)[EditedTable][0];
  name: string;
  field: string;
  lost: string;
  /** What the field holds now. */
  kept: string;
}

type Found = Omit<Conflict, 'host'>;

const numbered = ({ repo, number }: Row) => `${repo}#${number}`;
const nameOf = ({ name }: Row) => String(name);
const idOf = ({ id }: Row) => String(id);

const SUBJECTS = {
  reflections: ['reflection', idOf],
  documents: ['document', nameOf],
  issues: ['issue', numbered],
  pulls: ['pull request', numbered],
  tasks: ['task', idOf],
  schedules: ['schedule', nameOf],
} as const;

/** Newest first. */
export function listConflicts(core: Core, input: z.output<typeof conflictsSchema>): Conflict[] {
  const hosts = new Map(readPeers(core).map(({ node, name }) => [node, name]));
  for (const own of core.store.column<string>('SELECT id FROM origin')) hosts.set(own, hostName(core.config));
  return [...lostEdits(core, input.limit), ...overruledApprovals(core), ...displacedRoots(core)]
    .sort((a, b) => (a.created_at + a.id < b.created_at + b.id ? 1 : -1))
    .slice(0, input.limit)
    .map((found) => ({ ...found, host: hosts.get(found.origin) ?? found.origin.slice(0, 6) }));
}

function lostEdits({ store }: Core, most: number): Found[] {
  const records = store.all<Omit<Found, 'kind' | 'name' | 'kept'> & { table_name: string; key: string }>(
    'SELECT id, created_at, origin, table_name, key, field, lost FROM conflicts ORDER BY hlc DESC LIMIT @most',
    { most },
  );
  return records.flatMap(({ table_name: table, key, ...record }) => {
    const { field } = record;
    // The record may have come ahead of its row.
    const row = isEdited(table) && store.get<Row>(`SELECT * FROM ${table} WHERE id = @key`, { key });
    if (!row) return [];
    const shown = (value: string) =>
      (field === 'revision' &&
        store.column<string>('SELECT payload FROM document_revisions WHERE id = @value', { value })[0]) ||
      value;
    const kept = SAYS[table]?.[field === 'text' ? REST : field]?.(row) ?? '';
    const [kind, named] = SUBJECTS[table];
    return [{ ...record, kind, name: named(row), lost: shown(record.lost), kept: shown(kept) }];
  });
}

function overruledApprovals(core: Core): Found[] {
  const decisions = core.store.all<Pick<Found, 'id' | 'created_at' | 'origin'> & { request: string }>(
    `SELECT own.id, own.created_at, own.origin, a.id AS request
     FROM decisions own JOIN approvals a ON a.id = own.approval_id WHERE (${OVERRULING}) NOT NULL`,
  );
  return decisions.flatMap(({ request, ...decision }) =>
    selectApprovals(core, 'WHERE a.id = @request', { request }).map(
      ({ repo, number, criterion, state, reason }): Found => ({
        ...decision,
        kind: 'issue',
        name: numbered({ repo, number }),
        field: `decision on "${preview(criterion, 60)}"`,
        lost: 'approved',
        kept: reason ? `${state}: ${reason}` : state,
      }),
    ),
  );
}

function displacedRoots(core: Core): Found[] {
  const clauses = `WHERE r.id IN (SELECT id FROM displaced_roots) AND ${IS_DISPLACED}`;
  return selectReflections(core, clauses).map(({ id, repo, text, created_at }) => ({
    id,
    created_at,
    origin: core.store.column<string>('SELECT origin FROM reflections WHERE id = @id', { id })[0] ?? '',
    kind: 'reflection',
    name: id,
    field: `identity of ${repo}`,
    lost: text,
    kept: liveRoots(core, repo, IDENTITY, 1)[0]?.text ?? '',
  }));
}
