import type { Context } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { updateFact } from '../store/facts.ts';
import { changeDocument } from './change.ts';
import { type Document, requireDocument, SCHEMA } from './document.ts';
import { pointToSchema } from './pointer.ts';
import type { IdInput, SetStatusInput } from './schemas.ts';

// What can happen to a document besides a revision. Each gives the row as it is read back from the store.

/** Any status may follow any other: the operator's choice is the gate. */
export function setStatus(context: Context, { id, to }: SetStatusInput): Promise<Document> {
  return changeDocument(context, 'set-document-status', id, (attempt) => {
    const found = requireDocument(context, id);
    attempt.concerns(found);
    attempt.requireOperator("set a document's status");
    return context.store.write(() => {
      const { uuid, status: from, revision } = requireDocument(context, found.uuid);
      updateFact(context, 'documents', uuid, { status: to });
      attempt.record(from === to ? 'noop' : 'success', { from, to, revision });
      return requireDocument(context, uuid);
    });
  });
}

export function archive(context: Context, { id }: IdInput): Promise<Document> {
  return shelve(context, 'archive-document', id, stamp(context.clock()));
}

export function restore(context: Context, { id }: IdInput): Promise<Document> {
  return shelve(context, 'restore-document', id, null);
}

function shelve(context: Context, action: string, id: string, archived_at: string | null): Promise<Document> {
  return changeDocument(context, action, id, (attempt) => {
    const found = requireDocument(context, id);
    attempt.concerns(found);
    attempt.guardOwner();
    return context.store.write(() => {
      const current = requireDocument(context, found.uuid);
      if (Boolean(current.archived_at) === Boolean(archived_at)) {
        context.notice(`${current.id} is ${archived_at ? 'already' : 'not'} archived.`);
        attempt.record('noop');
        return current;
      }
      updateFact(context, 'documents', current.uuid, { archived_at });
      attempt.record('success');
      const moved = requireDocument(context, current.uuid);
      if (moved.doc_type === SCHEMA) pointToSchema(context, moved);
      return moved;
    });
  });
}
