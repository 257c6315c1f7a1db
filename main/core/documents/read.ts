import type { Context, Core } from '../operation/context.ts';
import { wayToMore } from '../operation/limit.ts';
import { LegionError } from '../platform/errors.ts';
import {
  type Document,
  type DocumentHead,
  HEAD_COLUMNS,
  requireDocument,
  selectDocuments,
} from './document.ts';
import { titleOf } from './payload.ts';
import type { IdInput, ListInput, ViewInput } from './schemas.ts';
import { matchOf } from './search-index.ts';
import { findStarter } from './starters.ts';

export type Viewed = Document & { latest_revision: number };

/** A document with the payload of one revision, the latest unless another is named. */
export function view(core: Core, input: ViewInput): Viewed {
  const document = findStarter(input.id) ?? requireDocument(core, input.id);
  const { id, uuid, revision: latest_revision } = document;
  const { revision = latest_revision } = input;
  if (revision === latest_revision) return { ...document, latest_revision };
  const [payload] = core.store.column<string>(
    'SELECT payload FROM document_revisions WHERE document_id = @uuid AND revision = @revision ORDER BY hlc DESC, id DESC',
    { uuid, revision },
  );
  if (payload === undefined)
    throw new LegionError('NotFound', `${id} has no revision ${revision}. Its latest is ${latest_revision}.`);
  return { ...document, title: titleOf(JSON.parse(payload)), revision, payload, latest_revision };
}

export interface Reading extends Viewed {
  revisions: Revision[];
  /** The other documents whose id is a whole value in the payload, under that spelling. */
  cites: { as: string; id: string; title: string | null }[];
}

/** As `view`, with what the control room shows around it. */
export function read(core: Core, input: ViewInput): Reading {
  const document = view(core, input);
  const cites = core.store.all<Reading['cites'][number]>(
    `SELECT DISTINCT atom AS "as", d.name AS id, d.title FROM json_tree(@payload) CROSS JOIN documents d
     WHERE type = 'text' AND d.handle = lower(atom) AND d.id != @uuid`,
    { payload: document.payload, uuid: document.uuid },
  );
  return { ...document, revisions: history(core, { id: document.uuid }), cites };
}

export interface Revision {
  revision: number;
  actor: string;
  created_at: string;
  bytes: number;
}

/** Newest first. A starter schema has none. */
export function history(core: Core, { id }: IdInput): Revision[] {
  const { uuid } = findStarter(id) ?? requireDocument(core, id);
  return core.store.all<Revision>(
    `SELECT revision, actor, created_at, octet_length(payload) AS bytes FROM document_revisions
     WHERE document_id = @uuid ORDER BY revision DESC, hlc DESC, id DESC`,
    { uuid },
  );
}

/** The latest change first. In a search, a match in the id or title comes before one in the rest. */
function selectionOf(input: ListInput) {
  const { 'doc-type': doc_type, surface, status, priority, owner, search, archived, limit } = input;
  const filters = Object.entries({ doc_type, surface, status, priority, owner }).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  const tests = [
    `d.archived_at IS ${archived ? 'NOT NULL' : 'NULL'}`,
    ...filters.map(([column]) => `d.${column} = @${column}`),
    ...(search ? ['d.seq IN (SELECT rowid FROM document_index(@match))'] : []),
  ];
  const named = "d.seq IN (SELECT rowid FROM document_index('heading : (' || @match || ')')) DESC, ";
  return {
    where: `WHERE ${tests.join(' AND ')}`,
    order: `ORDER BY ${search ? named : ''}d.hlc DESC LIMIT @limit`,
    params: { ...Object.fromEntries(filters), match: matchOf(search ?? ''), limit },
  };
}

export function list(context: Context, input: ListInput): Document[] {
  const { where, order, params } = selectionOf(input);
  const total = context.store.number(`SELECT count(*) FROM documents d ${where}`, params);
  if (total > input.limit)
    context.notice(`These are ${input.limit} of ${total} documents. ${wayToMore(input.limit)}`);
  // The inner query keeps payloads out of the sort.
  return selectDocuments(
    context,
    `WHERE d.seq IN (SELECT d.seq FROM documents d ${where} ${order}) ${order}`,
    params,
  );
}

export interface Shelf {
  documents: DocumentHead[];
  total: number;
  /** The values in use, archived documents included, for the filters. */
  facets: Record<'doc_type' | 'status' | 'surface' | 'owner', string[]>;
}

/** As `list`, without payloads, for the control room. */
export function browse({ store }: Core, input: ListInput): Shelf {
  const { where, order, params } = selectionOf(input);
  const used = (column: string) =>
    store.column<string>(`SELECT DISTINCT ${column} FROM documents WHERE ${column} IS NOT NULL ORDER BY 1`);
  return {
    documents: store.all<DocumentHead>(`SELECT ${HEAD_COLUMNS} FROM documents d ${where} ${order}`, params),
    total: store.number(`SELECT count(*) FROM documents d ${where}`, params),
    facets: {
      doc_type: used('doc_type'),
      status: used('status'),
      surface: used('surface'),
      owner: used('owner'),
    },
  };
}
