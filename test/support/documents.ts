import { createWork } from './work.ts';

export const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';
export const DRAFT_2020 = 'https://json-schema.org/draft/2020-12/schema';

/** A schema that governs the type `memo`. */
export const memoSchema = (rest) => ({
  $schema: DRAFT_2020,
  title: 'Memo',
  type: 'object',
  'x-doc-type': 'memo',
  properties: { to: { type: 'string' } },
  ...rest,
});

/** A criterion is its text, or the whole entry. */
export const requirementOf = (...criteria) => ({
  title: 'Retries are safe',
  verification: { criteria: criteria.map((text) => (typeof text === 'string' ? { text } : text)) },
});

const textOf = (payload) => (typeof payload === 'string' ? payload : JSON.stringify(payload));

/** `createWork`, with short forms of the calls on documents that the repo `api` owns. */
export function createShelf(options) {
  const work = createWork(options);
  const { call, refusal, core } = work;
  const filing = (type, payload, rest) => ({
    'doc-type': type,
    owner: 'api',
    payload: textOf(payload),
    ...rest,
  });
  return {
    ...work,
    write: (type, payload, rest, actor) => call('documents.create', filing(type, payload, rest), actor),
    writeRefusal: (type, payload, rest, actor) =>
      refusal('documents.create', filing(type, payload, rest), actor),
    revise: (id, payload, actor) => call('documents.revise', { id, payload: textOf(payload) }, actor),
    reviseRefusal: (id, payload, actor) =>
      refusal('documents.revise', { id, payload: textOf(payload) }, actor),
    listed: async (filters) => (await call('documents.list', filters)).map(({ id }) => id),
    /** How many rows a write of a document leaves, in all the tables that it touches. */
    stored: () =>
      ['documents', 'document_revisions', 'document_index', 'reflections'].reduce(
        (sum, table) => sum + core.store.number(`SELECT count(*) FROM ${table}`),
        0,
      ),
  };
}
