import type { Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { isObject } from '../platform/jsonl.ts';
import { criteriaViolations, withCriterionIds } from './criteria.ts';
import { type Document, REQUIREMENT, requireDocument, SCHEMA } from './document.ts';
import { governedType, governingSchema } from './governing.ts';
import { WORD, WORD_RULE } from './names.ts';
import { parsePayload, textAt } from './payload.ts';
import type { ValidateInput } from './schemas.ts';
import { findStarter } from './starters.ts';
import type { Violation } from './violations.ts';

export interface Validation {
  valid: boolean;
  /** The id of the schema that judged. Null when the payload is itself a schema. */
  schema: string | null;
  violations: Violation[];
}

export function complaintOf({ schema }: Validation): string {
  return schema ? `The payload does not fit the schema ${schema}` : 'The payload is not a usable schema';
}

/** The check that `create` and `revise` make, with nothing written. */
export async function validate(core: Core, input: ValidateInput): Promise<Validation> {
  const { schema: id, 'doc-type': type } = input;
  if (id !== undefined && type === undefined)
    return checkAgainst(requireSchema(core, id), parsePayload(input.payload).value);
  if (type === undefined || id !== undefined)
    throw new LegionError('Usage', 'Say what to check against, with either --schema or --doc-type.');
  const payload = parsePayload(input.payload);
  // Stand-ins for the ids that a write would add, which a landed schema may require.
  const whole = type === REQUIREMENT ? withCriterionIds(payload, null, () => crypto.randomUUID()) : payload;
  return checkAs(core, type, whole.value);
}

function requireSchema(core: Core, id: string): Document {
  const found = findStarter(id) ?? requireDocument(core, id);
  if (found.doc_type === SCHEMA) return found;
  throw new LegionError(
    'InvalidInput',
    `${found.id} is a document of type ${found.doc_type}, not a schema. \`legion document types\` shows the schemas.`,
  );
}

export async function checkAs(core: Core, type: string, value: unknown): Promise<Validation> {
  if (type !== SCHEMA) return checkAgainst(governingSchema(core, type), value);
  const structural = structuralViolations(value);
  if (structural.length > 0 || !isObject(value)) return outcome(null, structural);
  return outcome(null, (await import('./json-schema.ts')).schemaViolations(value));
}

async function checkAgainst({ id, payload }: Document, value: unknown): Promise<Validation> {
  const { instanceViolations } = await import('./json-schema.ts');
  const schema = JSON.parse(payload) as Record<string, unknown>;
  const own = governedType(schema) === REQUIREMENT ? criteriaViolations(value) : [];
  return outcome(id, [...instanceViolations(id, schema, value), ...own]);
}

function outcome(schema: string | null, violations: Violation[]): Validation {
  return { valid: violations.length === 0, schema, violations };
}

/** What makes a schema describe itself, so that it can be carried about as a file. */
function structuralViolations(schema: unknown): Violation[] {
  if (!isObject(schema)) return [{ pointer: '', message: 'must be object' }];
  const type = governedType(schema);
  const hasProperties = isObject(schema.properties) && Object.keys(schema.properties).length > 0;
  const rules: [field: string, holds: unknown, message: string][] = [
    ['$schema', textAt(schema, '$schema'), 'is required, and names draft-07 or 2020-12'],
    ['title', textAt(schema, 'title'), 'is required'],
    ['type', schema.type === 'object', 'must be "object"'],
    ['properties', hasProperties, 'must name at least one property'],
    ['x-doc-type', type, 'is required, and names the type of document that the schema governs'],
    ['x-doc-type', !type || WORD.test(type), WORD_RULE],
    ['x-doc-type', type !== SCHEMA, 'cannot be "schema", which Legion checks itself'],
  ];
  return rules.filter(([, holds]) => !holds).map(([field, , message]) => ({ pointer: `/${field}`, message }));
}
