import * as z from 'zod/mini';
import { count, described, flag, label, limit, optional, text } from '../operation/fields.ts';
import { CHOSEN_ID, CHOSEN_ID_RULE, WORD, WORD_RULE } from './names.ts';

const word = z.string().check(z.trim(), z.toLowerCase(), z.regex(WORD, WORD_RULE));
const short = label.check(z.maxLength(100, 'is over the limit of 100 characters'));
const id = described(label, "The document's id in any letter case, or a prefix of a generated one");
const payload = described(text, 'The JSON itself');

export const create = z.strictObject({
  'doc-type': described(
    word,
    'requirement, spec, nfr, persona, journey, blueprint, schema, or a type that has a schema',
  ),
  owner: optional(label, 'The repo that owns it; by default its meta.owner, or else the one you are in'),
  payload,
  id: optional(
    z.string().check(z.trim(), z.regex(CHOSEN_ID, CHOSEN_ID_RULE)),
    'An id of your own, such as FR-EMAIL-003',
  ),
  surface: optional(short, 'The product or area that it is about'),
  status: optional(word, 'Its status, which for an agent can only be draft'),
  priority: optional(short, 'Its priority, such as SHALL, SHOULD or MAY'),
});

export const revise = z.strictObject({ id, payload });

export const byId = z.strictObject({ id });

export const view = z.strictObject({
  id,
  revision: optional(count(1, 1_000_000), 'An earlier revision'),
});

export const list = z.strictObject({
  'doc-type': optional(word, 'Only this type'),
  surface: optional(label, 'Only this surface'),
  status: optional(word, 'Only this status'),
  priority: optional(label, 'Only this priority'),
  owner: optional(label, 'Only this owner'),
  search: optional(label, 'Only those with all of these words in their id or payload'),
  archived: flag('The archived documents, in place of the live ones'),
  limit: limit(1000, 'documents'),
});

export const validate = z.strictObject({
  schema: optional(label, 'The id of a schema document, or starter:<type>'),
  'doc-type': optional(word, 'In place of --schema: whichever schema governs this type'),
  payload,
});

export const setStatus = z.strictObject({
  id,
  to: described(word, 'Any word, such as draft, review, published or cancelled'),
});

export type CreateInput = z.output<typeof create>;
export type ReviseInput = z.output<typeof revise>;
export type IdInput = z.output<typeof byId>;
export type ViewInput = z.output<typeof view>;
export type ListInput = z.output<typeof list>;
export type ValidateInput = z.output<typeof validate>;
export type SetStatusInput = z.output<typeof setStatus>;
