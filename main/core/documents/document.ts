import type { Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { cut, preview } from '../platform/text.ts';
import { wholeId } from '../store/by-prefix.ts';
import type { Params } from '../store/store.ts';

/** Types and statuses with a meaning to Legion. Any other is just a label. */
export const REQUIREMENT = 'requirement';
export const SCHEMA = 'schema';
export const DRAFT = 'draft';

export interface DocumentHead {
  /** The id that was chosen for it, or else its `uuid`. */
  id: string;
  uuid: string;
  doc_type: string;
  surface: string | null;
  status: string;
  priority: string | null;
  owner: string;
  title: string | null;
  revision: number;
  archived_at: string | null;
  created_at: string;
  updated_at: string;
}

export interface Document extends DocumentHead {
  /** JSON text, as it was given. */
  payload: string;
}

/** The columns of a `DocumentHead`, given `documents d`. */
export const HEAD_COLUMNS = `d.name AS id, d.id AS uuid, d.doc_type, d.surface, d.status, d.priority, d.owner,
  d.title, d.revision, d.archived_at, d.created_at, d.updated_at`;

/** The documents that `clauses` (a join or WHERE onwards, over `d`) select. */
export function selectDocuments({ store }: Core, clauses: string, params: Params = {}): Document[] {
  const payload = '(SELECT payload FROM document_revisions WHERE id = d.revision_id) AS payload';
  return store.all<Document>(`SELECT ${HEAD_COLUMNS}, ${payload} FROM documents d ${clauses}`, params);
}

/** The one form in which ids are compared. */
export function handleOf(id: string): string {
  return id.normalize('NFC').toLowerCase();
}

/** The documents with exactly this id. There are two only when two machines chose the same one. */
export function documentsNamed(core: Core, id: string): Document[] {
  const clauses = 'WHERE d.handle = @handle OR d.id = @handle ORDER BY d.id';
  return selectDocuments(core, clauses, { handle: handleOf(id) });
}

const LOOKUP = { table: 'documents', noun: 'document', listing: 'legion document list' };

/** The document with this id, or the only one whose generated id starts so. */
export function requireDocument(core: Core, given: string): Document {
  const named = documentsNamed(core, given);
  const [first] = named;
  if (first && named.length === 1) return first;
  if (first) {
    const lines = named.map(({ uuid, title }) => `  ${uuid} ${preview(title ?? '', 60)}`.trimEnd());
    throw new LegionError(
      'AmbiguousId',
      `"${given}" is ambiguous. Give one of these ids:\n${lines.join('\n')}`,
    );
  }
  // A chosen id is matched only whole, so the advice to give a prefix would mislead.
  if (/^[0-9a-f-]+$/i.test(given)) return requireDocument(core, wholeId(core.store, LOOKUP, given));
  throw new LegionError(
    'NotFound',
    `No document has the id "${cut(given, 100)}". \`${LOOKUP.listing}\` shows them.`,
  );
}
