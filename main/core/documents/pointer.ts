import { archive } from '../memory/curate.ts';
import { draftOf } from '../memory/draft.ts';
import { insertReflection } from '../memory/insert.ts';
import { selectReflections } from '../memory/reflection.ts';
import type { Context } from '../operation/context.ts';
import { preview } from '../platform/text.ts';
import { type Document, SCHEMA } from './document.ts';
import { governedType, landedSchemas } from './governing.ts';
import { textAt } from './payload.ts';

const TAGS = 'schema,document-pointer';

/** Keeps one live reflection for each live schema, so that `recall --domain schema` finds the current ones. */
export function pointToSchema(context: Context, document: Document): void {
  const { id, owner, title, payload, archived_at } = document;
  const ending = `Read it with \`legion document view ${id}\`.`;
  const stale = selectReflections(
    context,
    `WHERE r.domain = '${SCHEMA}' AND r.repo = @owner AND r.tags = '${TAGS}' AND r.archived_at IS NULL`,
    { owner },
  );
  for (const reflection of stale) if (reflection.text.endsWith(ending)) archive(context, reflection);
  if (archived_at) return;

  const schema: unknown = JSON.parse(payload);
  const type = governedType(schema) ?? '';
  const description = preview(textAt(schema, 'description') ?? `Governs documents of type ${type}.`, 500);
  const text = `[SCHEMA] ${title} -- ${description} ${ending}`;
  insertReflection(context, draftOf(context, { text, domain: SCHEMA, tags: TAGS }), {
    repo: owner,
    audience: 'self',
  });

  const rivals = landedSchemas(context, type).filter(({ uuid }) => uuid !== document.uuid);
  if (rivals.length > 0) {
    context.notice(
      `The type ${type} is also claimed by ${rivals.map((one) => one.id).join(', ')}. Its documents are refused until all but one schema are archived.`,
    );
  }
}
