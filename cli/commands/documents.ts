import { type Document, REQUIREMENT } from '../../main/core/documents/document.ts';
import { documentOperations as operations } from '../../main/core/documents/operations.ts';
import { complaintOf } from '../../main/core/documents/validate.ts';
import { describeViolations } from '../../main/core/documents/violations.ts';
import type { Coverage } from '../../main/core/gates/coverage.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import type { Call } from '../call.ts';
import { command, group, verb } from '../command.ts';
import { printNotice } from '../output.ts';
import { renderDocument, renderListed, renderRevision } from './document-text.ts';

export const commands = [
  group({
    name: 'document',
    summary: 'Store and read requirements, specs and other documents',
    about: 'A document is JSON that fits the schema of its type. Every revision is kept.',
    examples: ['legion document list'],
    leadsTo: [
      'create',
      'view',
      'list',
      'revise',
      'history',
      'validate',
      'types',
      'set-status',
      'archive',
      'restore',
    ],
  }),
  verb({
    name: 'document create',
    summary: 'Store a document, and print its id',
    about:
      "The payload must fit the one schema that governs its type. A schema needs $schema, title, type: object, properties and x-doc-type. The payload's meta stands in for --id, --surface, --status and --priority.",
    examples: [
      'legion document create --doc-type spec --owner vault --surface myproject --from spec.json',
      'legion document create --doc-type schema --owner vault --from schema.json',
      `echo '{"title":"Retries","verification":{"criteria":[{"text":"A retry sends once"}]}}' | legion document create --doc-type requirement --id FR-EMAIL-003`,
    ],
    operation: operations['documents.create'],
    files: { payload: 'from' },
    stdin: 'payload',
    text: ({ id }) => id,
  }),
  command({
    name: 'document view',
    summary: 'Print a document',
    about:
      'For a requirement it also says which criteria carry a clean verify verdict, and from which issues.',
    examples: [
      'legion document view FR-EMAIL-003',
      'legion document view FR-EMAIL-003 --revision 1 --json',
      'legion document view starter:requirement',
    ],
    fields: operations['documents.view'].input.shape,
    bare: 'id',
    async run(call, flags) {
      const document = await call.invoke(operations['documents.view'], flags);
      const isCurrent = document.revision === document.latest_revision;
      const coverage = isCurrent ? await coverageOf(call, document) : undefined;
      call.show({ ...document, coverage }, () => renderDocument(document, coverage));
    },
  }),
  verb({
    name: 'document list',
    summary: 'List documents, the latest change first',
    examples: [
      'legion document list --doc-type requirement --surface myproject',
      'legion document list --search "idempotency key" --json',
    ],
    operation: operations['documents.list'],
    text: (documents) => documents.map(renderListed).join('\n'),
  }),
  verb({
    name: 'document revise',
    summary: "Replace a document's payload, and keep the old one",
    about:
      'A new revision of a requirement makes the verdicts on it stale. A criterion without an id keeps the one that the same text had.',
    examples: ['legion document revise FR-EMAIL-003 --from revised.json'],
    operation: operations['documents.revise'],
    bare: 'id',
    files: { payload: 'from' },
    stdin: 'payload',
    text: ({ id, revision }) => `${id} is at revision ${revision}`,
  }),
  verb({
    name: 'document history',
    summary: "List a document's revisions, newest first",
    examples: ['legion document history FR-EMAIL-003'],
    operation: operations['documents.history'],
    bare: 'id',
    text: (revisions) => revisions.map(renderRevision).join('\n'),
  }),
  verb({
    name: 'document validate',
    summary: 'Check JSON against a schema, and store nothing',
    about: 'Each problem is a line on stderr, `<json pointer>: <message>`, and any makes it exit 1.',
    examples: [
      'legion document validate --schema 019b5a2e --file instance.json',
      'legion document validate --doc-type requirement --file draft.json',
    ],
    operation: operations['documents.validate'],
    files: { payload: 'file' },
    stdin: 'payload',
    text: ({ valid }) => (valid ? 'valid' : ''),
    problems: (result) => (result.valid ? [] : [describeViolations(complaintOf(result), result.violations)]),
  }),
  verb({
    name: 'document types',
    summary: 'List the types that have a schema, and the id of each schema',
    examples: ['legion document types'],
    operation: operations['documents.types'],
    text: (types) => types.map(({ doc_type, schemas }) => `${doc_type} ${schemas.join(' ')}`).join('\n'),
  }),
  verb({
    name: 'document set-status',
    summary: "Set a document's status",
    about:
      'Only the operator may. Any status can follow any other. No issue can trace to a cancelled requirement.',
    examples: ['legion document set-status FR-EMAIL-003 --to published'],
    operation: operations['documents.setStatus'],
    bare: 'id',
    text: ({ id, status }) => `${id} is now ${status}`,
  }),
  verb({
    name: 'document archive',
    summary: 'Take a document out of the list',
    about: 'It can still be viewed. An archived schema no longer governs its type.',
    examples: ['legion document archive FR-EMAIL-003'],
    operation: operations['documents.archive'],
    bare: 'id',
    text: ({ id }) => `archived ${id}`,
  }),
  verb({
    name: 'document restore',
    summary: 'Bring an archived document back',
    examples: ['legion document restore FR-EMAIL-003'],
    operation: operations['documents.restore'],
    bare: 'id',
    text: ({ id }) => `restored ${id}`,
  }),
  verb({
    name: 'reindex',
    summary: 'Rebuild the search indexes of reflections and documents',
    about:
      'An index changes in the same transaction as its rows, so this is needed only after damage or an edit by hand.',
    examples: ['legion reindex'],
    operation: operations['search.reindex'],
    text: ({ reflections, documents }) => `reindexed ${reflections} reflections and ${documents} documents`,
  }),
];

/** A requirement that cannot be verified must still be readable, so its refusal is only a notice. */
async function coverageOf(call: Call, { doc_type, uuid }: Document): Promise<Coverage[] | undefined> {
  if (doc_type !== REQUIREMENT) return undefined;
  // The gates bring the Markdown parser, which no other document command needs.
  const { gateOperations } = await import('../../main/core/gates/operations.ts');
  return call.invoke(gateOperations['gates.coverage'], { id: uuid }).catch((error: unknown) => {
    if (!(error instanceof LegionError) || error.code.startsWith('Store')) throw error;
    printNotice(`No coverage is shown. ${error.message}`);
    return undefined;
  });
}
