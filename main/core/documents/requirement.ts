import type { Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { isObject } from '../platform/jsonl.ts';
import { handleOf, REQUIREMENT, requireDocument } from './document.ts';

/** A requirement as gates need it. */
export interface Requirement {
  /** As it is stored, whatever letter case it was asked for in. */
  id: string;
  revision: number;
  /** Never empty. */
  criteria: { id: string; text: string }[];
}

export const CRITERIA_POINTER = '/verification/criteria';

/** The entries of `verification.criteria`, whatever their shape. */
export function criteriaOf(payload: unknown): unknown[] {
  const criteria = isObject(payload) && isObject(payload.verification) && payload.verification.criteria;
  return Array.isArray(criteria) ? criteria : [];
}

const isFilled = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';

/**
 * The current revision of a requirement that work may trace to. It throws a `LegionError` that names the cause
 * when the id is unknown, is another type of document or is cancelled, or when a criterion is missing or malformed.
 */
export function requireRequirement(core: Core, given: string): Requirement {
  const { id, doc_type, status, revision, payload } = requireDocument(core, given);
  if (doc_type !== REQUIREMENT) {
    throw new LegionError(
      'Refused',
      `${id} is a document of type ${doc_type}, not a requirement. \`legion document list --doc-type requirement\` shows those.`,
    );
  }
  if (/^cancell?ed$/.test(status))
    throw new LegionError('Refused', `The requirement ${id} is cancelled. Trace to a live one.`);

  const malformed = (cause: string) =>
    new LegionError(
      'InvalidInput',
      `The requirement ${id} cannot be verified: ${cause}. Mend it with \`legion document revise ${id}\`.`,
    );
  const seen = new Set<string>();
  const criteria = criteriaOf(JSON.parse(payload)).map((entry, index) => {
    const place = `${CRITERIA_POINTER}/${index}`;
    if (!isObject(entry) || !isFilled(entry.id) || !isFilled(entry.text))
      throw malformed(`${place} is not an object with an id and a text`);
    if (seen.has(handleOf(entry.id))) throw malformed(`${place} repeats an id`);
    seen.add(handleOf(entry.id));
    return { id: entry.id, text: entry.text };
  });
  if (criteria.length === 0) throw malformed(`it has no criteria at ${CRITERIA_POINTER}`);
  return { id, revision, criteria };
}
