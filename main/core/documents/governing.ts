import type { Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { type Document, SCHEMA, selectDocuments } from './document.ts';
import { textAt } from './payload.ts';
import { findStarter, STARTER_TYPES, starterId } from './starters.ts';

export function governedType(schema: unknown): string | null {
  return textAt(schema, 'x-doc-type')?.toLowerCase() ?? null;
}

export function landedSchemas(core: Core, type: string): Document[] {
  const clauses = `WHERE d.doc_type = '${SCHEMA}' AND d.governs = @type AND d.archived_at IS NULL ORDER BY d.seq`;
  return selectDocuments(core, clauses, { type });
}

/** The one schema that documents of this type must fit. With none or two, nothing of the type can be written. */
export function governingSchema(core: Core, type: string): Document {
  const landed = landedSchemas(core, type);
  if (landed.length > 1) {
    throw new LegionError(
      'Refused',
      `${landed.length} schemas claim the type ${type}: ${landed.map(({ id }) => id).join(', ')}. Keep one, and \`legion document archive\` the rest.`,
    );
  }
  const schema = landed[0] ?? findStarter(starterId(type));
  if (schema) return schema;
  const known = documentTypes(core).map(({ doc_type }) => doc_type);
  throw new LegionError(
    'Refused',
    `No schema governs the type ${type}. Use one of ${known.join(', ')}, or land a schema with "x-doc-type": "${type}" through \`legion document create --doc-type schema\`.`,
  );
}

/** Each type that has a schema, with the ids of those that claim it. */
export function documentTypes({ store }: Core): { doc_type: string; schemas: string[] }[] {
  const landed = store.all<{ id: string; governs: string }>(
    `SELECT name AS id, governs FROM documents WHERE doc_type = '${SCHEMA}' AND archived_at IS NULL ORDER BY governs, seq`,
  );
  const byType = Map.groupBy(landed, ({ governs }) => governs);
  return [...new Set([...STARTER_TYPES, ...byType.keys()])].map((doc_type) => ({
    doc_type,
    schemas: byType.get(doc_type)?.map(({ id }) => id) ?? [starterId(doc_type)],
  }));
}
