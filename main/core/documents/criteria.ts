import { applyEdits, findNodeAtLocation, parseTree } from 'jsonc-parser';
import { isObject } from '../platform/jsonl.ts';
import { handleOf } from './document.ts';
import { type Payload, textAt } from './payload.ts';
import { CRITERIA_POINTER, criteriaOf } from './requirement.ts';
import type { Violation } from './violations.ts';

const MAX_CRITERIA = 500;

/** What a requirement's criteria must hold to, whichever schema governs it. */
export function criteriaViolations(value: unknown): Violation[] {
  const ids = criteriaOf(value).map((entry) => handleOf(textAt(entry, 'id') ?? ''));
  if (ids.length > MAX_CRITERIA)
    return [{ pointer: CRITERIA_POINTER, message: `has more than ${MAX_CRITERIA} criteria. Split it` }];
  return ids.flatMap((id, index) => {
    const first = ids.indexOf(id);
    const message = `repeats the id of ${CRITERIA_POINTER}/${first}`;
    return id && first < index ? [{ pointer: `${CRITERIA_POINTER}/${index}/id`, message }] : [];
  });
}

/**
 * Gives an id to each criterion that has none. One whose text was in the `previous` revision keeps the id it
 * had there, so that revising from the same file does not break the traces that cite it.
 */
export function withCriterionIds(payload: Payload, previous: unknown, newId: () => string): Payload {
  const criteria = criteriaOf(payload.value);
  const lacksId = (entry: unknown) => isObject(entry) && !('id' in entry) && 'text' in entry;
  if (criteria.length > MAX_CRITERIA || !criteria.some(lacksId)) return payload;

  const taken = new Set(criteria.map((entry) => textAt(entry, 'id')));
  const idFor = (entry: unknown) => {
    const earlier = criteriaOf(previous).find(
      (old) => textAt(old, 'text') === textAt(entry, 'text') && !taken.has(textAt(old, 'id')),
    );
    const id = textAt(earlier, 'id') ?? newId();
    taken.add(id);
    return id;
  };
  const tree = parseTree(payload.text);
  const nodes = (tree && findNodeAtLocation(tree, ['verification', 'criteria'])?.children) ?? [];
  const edits = nodes.flatMap(({ offset, children }, index) => {
    if (!lacksId(criteria[index])) return [];
    // The id goes first, spaced as the key that it displaces.
    const space = payload.text.slice(offset + 1, children?.[0]?.offset);
    const content = `${space}"id": ${JSON.stringify(idFor(criteria[index]))},`;
    return [{ offset: offset + 1, length: 0, content }];
  });
  const text = applyEdits(payload.text, edits);
  return { text, value: JSON.parse(text) };
}
