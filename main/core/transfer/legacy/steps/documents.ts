import { validate as isUuid } from 'uuid';
import { withCriterionIds } from '../../../documents/criteria.ts';
import { DRAFT, documentsNamed, handleOf, REQUIREMENT, SCHEMA } from '../../../documents/document.ts';
import { governedType, landedSchemas } from '../../../documents/governing.ts';
import { titleOf } from '../../../documents/payload.ts';
import { indexDocument } from '../../../documents/search-index.ts';
import { parseLine } from '../../../platform/jsonl.ts';
import type { Params } from '../../../store/store.ts';
import { derivedId, insertRow, type Move } from '../move.ts';
import { type OldRow, unfit } from '../row.ts';
import type { Step } from '../step.ts';
import { IMPORTED_ACTOR } from './audit.ts';
import { decideEditable } from './editable.ts';

const CONTENT = ['type', 'surface', 'status', 'priority', 'owner', 'payload', 'revision', 'archived_at'];

export const documents: Step = {
  table: 'documents',
  key: 'id',
  time: 'created_at',
  writes: ['documents'],
  begin(move) {
    const { context } = move;
    const claimed = new Set<string>();
    return (row) => {
      const given = row.text('id');
      const name = isUuid(given) ? given.toLowerCase() : given;
      const id = isUuid(name) ? name : derivedId(row.time('created_at'), 'document', name);
      let revision: Params | null = null;
      return decideEditable(move, row, {
        table: 'documents',
        id,
        content: CONTENT.map((column) => row.maybe(column)),
        columns(isNew) {
          if (isNew && (claimed.has(handleOf(name)) || documentsNamed(context, name).length > 0))
            throw unfit('another document here has that id');
          const next = nextRevision(move, row, id);
          claimed.add(handleOf(name));
          revision = next.row;
          return {
            ...{ name, handle: handleOf(name), owner: move.repo(row.text('owner')), ...next.columns },
            status: row.maybe('status')?.toLowerCase() ?? DRAFT,
            surface: row.maybe('surface'),
            priority: row.maybe('priority'),
            archived_at: row.maybeTime('archived_at', row.time('created_at')),
          };
        },
        after(tx) {
          if (revision) insertRow(tx, 'document_revisions', revision);
          for (const document of documentsNamed(context, id)) indexDocument(tx, document);
        },
      });
    };
  },
};

/** Only the latest payload was kept there. It keeps its number, which verdicts cite. */
function nextRevision(move: Move, row: OldRow, document_id: string) {
  const doc_type = row.text('type').toLowerCase();
  const created_at = row.maybeTime('updated_at') ?? row.time('created_at');
  if (parseLine(row.text('payload')) === undefined) throw unfit('its payload is not JSON');
  const text = move.maskJson(row.text('payload'));
  const given = { text, value: JSON.parse(text) as unknown };
  const [here] = documentsNamed(move.context, document_id);
  let criteria = 0;
  const newId = () => derivedId(created_at, 'criterion', document_id, criteria++);
  const payload =
    doc_type === REQUIREMENT ? withCriterionIds(given, here && JSON.parse(here.payload), newId) : given;

  const governs = doc_type === SCHEMA ? governedType(payload.value) : null;
  const isRival = governs && !here && !row.maybe('archived_at') && landedSchemas(move.context, governs)[0];
  if (isRival)
    move.notes.add(`Two schemas claim the type ${governs}. Its documents are refused until one is archived.`);
  const columns = { doc_type, governs, title: titleOf(payload.value) };
  if (here?.payload === payload.text) return { columns, row: null };

  const revision = Math.max(row.maybeInteger('revision') ?? 1, (here?.revision ?? 0) + 1);
  const provenance = move.provenance(derivedId(created_at, 'revision', document_id, revision), created_at);
  return {
    columns: { ...columns, revision, revision_id: provenance.id },
    row: { ...provenance, document_id, revision, actor: IMPORTED_ACTOR, payload: payload.text },
  };
}
