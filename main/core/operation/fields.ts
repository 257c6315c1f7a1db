import * as z from 'zod/mini';
import { MAX_TEXT_BYTES } from '../platform/text.ts';
import { MAX_LIMIT } from './limit.ts';

// Input fields that several areas share. A field has the name of its CLI flag, and its description
// is that flag's help and the MCP tool's documentation.

export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  return schema.check(z.describe(description));
}

export function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  return described(z.optional(schema), description);
}

export const flag = (description: string) => optional(z.boolean(), description);

/** The line end that a pipe adds does not count towards the limit. */
export const text = z.string().check(
  z.refine((value) => Buffer.byteLength(value.replace(/\r?\n$/, '')) <= MAX_TEXT_BYTES, {
    error: 'is over the limit of 1 MiB. Shorten or split it',
    params: { code: 'InvalidInput' },
  }),
);

/** A name, an id or a short list: one line of bounded length. */
export const label = z
  .string()
  .check(
    z.trim(),
    z.minLength(1, 'is empty'),
    z.maxLength(2000, 'is over the limit of 2,000 characters'),
    z.regex(/^\P{Cc}*$/u, 'must be one line without control characters'),
  );

/** One spelling, so that `Legion-Simplify` and the plugin's `legion:legion-simplify` are under the same rules. */
export const skill = label.check(
  z.toLowerCase(),
  z.overwrite((name) => name.replace(/^\/?(legion:)?(?=.)/, '')),
);

export const path = z.string().check(z.minLength(1, 'is empty'), z.maxLength(4096));

export const count = (least: number, most: number) => {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.int(error).check(z.minimum(least, error), z.maximum(most, error));
};

export const limit = (fallback: number, what: string) =>
  described(z._default(count(1, MAX_LIMIT), fallback), `The most ${what} to show`);

export const repo = optional(label, 'The repo; inside one, it can be left out');

export const member = optional(
  label,
  'The repo; inside one it can be left out, and outside any a person is the operator',
);

export const id = (what: string) => described(label, `The ${what}'s id, or a prefix that only it has`);

export const dates = {
  since: optional(label, 'From this day on: YYYY-MM-DD, <N>d, <N>w, today or yesterday'),
  until: optional(label, 'Up to and including this day'),
  on: optional(label, 'On this day only'),
};

export const nothing = z.strictObject({});
