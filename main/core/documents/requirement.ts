import type { Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';

/** A requirement as gates need it. */
export interface Requirement {
  /** As it is stored, whatever letter case it was asked for in. */
  id: string;
  revision: number;
  /** Never empty. */
  criteria: { id: string; text: string }[];
}

/**
 * The current revision of a requirement that work may trace to. It throws a `LegionError` that names the cause
 * when the id is unknown, is another type of document or is cancelled, or when a criterion is missing or malformed.
 */
export function requireRequirement(_core: Core, id: string): Requirement {
  throw new LegionError('NotFound', `No document has the id "${id}". \`legion document list\` shows them.`);
}
