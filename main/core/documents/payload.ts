import { LegionError } from '../platform/errors.ts';
import { isObject } from '../platform/jsonl.ts';
import { parseStrictJson } from '../platform/strict-json.ts';
import { preview } from '../platform/text.ts';

/** JSON text and what it means. The text is what gets stored, so no number is rounded and no key moves. */
export interface Payload {
  text: string;
  value: unknown;
}

export function parsePayload(given: string): Payload {
  const text = given.replace(/^\uFEFF/, '').toWellFormed();
  if (text.trim() === '')
    throw new LegionError('InvalidInput', 'The payload is empty. Give JSON in a file or on standard input.');

  return { text: text.trim(), value: parseStrictJson(text, 'The payload') };
}

/** A field of an object that holds some text, trimmed. */
export function textAt(value: unknown, field: string): string | undefined {
  const found = isObject(value) && value[field];
  return (typeof found === 'string' && found.trim()) || undefined;
}

export function metaAt(value: unknown, field: string): string | undefined {
  return isObject(value) ? textAt(value.meta, field) : undefined;
}

export function titleOf(value: unknown): string | null {
  const title = textAt(value, 'title') ?? metaAt(value, 'title') ?? textAt(value, 'name');
  return title ? preview(title, 200) : null;
}
