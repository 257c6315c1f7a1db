import { resolveMember } from '../agents/repos.ts';
import { actorLabel } from '../audit/record.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { newId } from '../platform/ids.ts';
import { preview } from '../platform/text.ts';
import { insertFact, tick, updateFact } from '../store/facts.ts';
import { changeDocument } from './change.ts';
import { withCriterionIds } from './criteria.ts';
import {
  type Document,
  DRAFT,
  documentsNamed,
  handleOf,
  REQUIREMENT,
  requireDocument,
  SCHEMA,
} from './document.ts';
import { governedType } from './governing.ts';
import { CHOSEN_ID, CHOSEN_ID_RULE, WORD, WORD_RULE } from './names.ts';
import { metaAt, type Payload, parsePayload, titleOf } from './payload.ts';
import { pointToSchema } from './pointer.ts';
import type { CreateInput, ReviseInput } from './schemas.ts';
import { indexDocument } from './search-index.ts';
import { checkAs, complaintOf } from './validate.ts';
import { refuseViolations } from './violations.ts';

const statusIn = (payload: unknown) => metaAt(payload, 'status')?.toLowerCase();

export function create(context: Context, input: CreateInput): Promise<Document> {
  return changeDocument(context, 'create-document', input.id, async (attempt) => {
    const type = input['doc-type'];
    const given = parsePayload(input.payload);
    const owner = resolveMember(context, input.owner ?? metaAt(given.value, 'owner'));
    attempt.concerns({ id: input.id ?? 'new', owner });
    attempt.guardOwner();
    if ([input.status, statusIn(given.value)].some((status) => status !== undefined && status !== DRAFT))
      attempt.requireOperator('give a document a status other than draft, with --status or in meta.status');
    const payload = await checked(context, type, given, null);
    const { id: chosen, ...filing } = filingOf(input, payload.value);
    if (chosen) attempt.concerns({ id: chosen, owner });

    return context.store.write(() => {
      if (chosen) refuseTaken(context, chosen);
      const provenance = tick(context);
      const name = chosen ?? provenance.id;
      const row = { name, handle: handleOf(name), doc_type: type, owner, updated_at: provenance.created_at };
      const revision = addRevision(context, { uuid: provenance.id, doc_type: type, revision: 0 }, payload);
      insertFact(context, 'documents', { ...row, ...filing, ...revision }, provenance);
      attempt.concerns({ id: name, owner });
      attempt.record('success', { doc_type: type, status: filing.status, revision: 1 });
      return findable(context, provenance.id);
    });
  });
}

export function revise(context: Context, input: ReviseInput): Promise<Document> {
  return changeDocument(context, 'revise-document', input.id, async (attempt) => {
    const found = requireDocument(context, input.id);
    attempt.concerns(found);
    attempt.guardOwner();
    const previous: unknown = JSON.parse(found.payload);
    const given = parsePayload(input.payload);
    if (![undefined, DRAFT, found.status, statusIn(previous)].includes(statusIn(given.value)))
      attempt.requireOperator("change a document's status, in meta.status as anywhere");
    const payload = await checked(context, found.doc_type, given, previous);

    return context.store.write(() => {
      const current = requireDocument(context, found.uuid);
      const { id, uuid, revision, status } = current;
      if (current.archived_at)
        throw new LegionError('Refused', `${id} is archived. Run \`legion document restore ${id}\` first.`);
      // A new revision makes verdicts stale, which a retry must not do.
      if (payload.text === current.payload) {
        context.notice(`The payload is the same, so ${id} stays at revision ${revision}.`);
        attempt.record('noop', { revision });
        return current;
      }
      if (![undefined, status, statusIn(previous)].includes(statusIn(payload.value)))
        context.notice(`${id} stays ${status}: only \`legion document set-status\` changes a status.`);
      updateFact(context, 'documents', uuid, addRevision(context, current, payload));
      attempt.record('success', { revision: revision + 1 });
      return findable(context, uuid);
    });
  });
}

/** The payload as it will be stored, once it fits the schema of its type. */
async function checked(context: Context, type: string, given: Payload, previous: unknown): Promise<Payload> {
  const payload = type === REQUIREMENT ? withCriterionIds(given, previous, idMaker(context)) : given;
  const validation = await checkAs(context, type, payload.value);
  refuseViolations(`${complaintOf(validation)}, so nothing was stored`, validation.violations);
  return payload;
}

function idMaker({ clock }: Context): () => string {
  return () => newId(clock(), crypto.getRandomValues(new Uint8Array(16)));
}

/** What a new document is filed under: each flag, or else that field of the payload's `meta`. */
function filingOf(input: CreateInput, payload: unknown) {
  const id = input.id ?? metaAt(payload, 'id');
  const status = input.status ?? statusIn(payload) ?? DRAFT;
  refuseViolations('The document cannot be filed under its meta, so nothing was stored', [
    ...(id === undefined || CHOSEN_ID.test(id) ? [] : [{ pointer: '/meta/id', message: CHOSEN_ID_RULE }]),
    ...(WORD.test(status) ? [] : [{ pointer: '/meta/status', message: WORD_RULE }]),
  ]);
  const label = (field: 'surface' | 'priority') =>
    input[field] ?? (preview(metaAt(payload, field) ?? '', 100) || null);
  return { id, status, surface: label('surface'), priority: label('priority') };
}

function refuseTaken(context: Context, id: string): void {
  const [taken] = documentsNamed(context, id);
  if (!taken) return;
  throw new LegionError(
    'Refused',
    `There is already ${taken.archived_at ? 'an archived' : 'a'} document ${taken.id}. Change it with \`legion document revise ${taken.id}\`, or choose another --id.`,
  );
}

/** Stores the next revision, and gives the document's columns that follow from it. */
function addRevision(
  context: Context,
  last: Pick<Document, 'uuid' | 'doc_type' | 'revision'>,
  payload: Payload,
) {
  const revision = last.revision + 1;
  const { id } = insertFact(context, 'document_revisions', {
    document_id: last.uuid,
    revision,
    actor: actorLabel(context),
    payload: payload.text,
  });
  const governs = last.doc_type === SCHEMA ? governedType(payload.value) : null;
  return { revision, revision_id: id, title: titleOf(payload.value), governs };
}

/** Reads back what was written, and makes it findable. */
function findable(context: Context, uuid: string): Document {
  const document = requireDocument(context, uuid);
  context.store.write((tx) => indexDocument(tx, document));
  if (document.doc_type === SCHEMA) pointToSchema(context, document);
  return document;
}
