import * as z from 'zod/mini';
import { parseLine } from '../../platform/jsonl.ts';

// What a value from a file must be. Each message follows the name of the field.

export const oneOf = (...words: [string, ...string[]]) => z.enum(words, `must be one of ${words.join(', ')}`);

/** Text that holds JSON, which the views parse and trust. */
export const json = (shape: z.ZodMiniType) =>
  z.string('must be a string that holds JSON').check(
    z.refine((text) => {
      const value = parseLine(text);
      return value !== undefined && shape.safeParse(value).success;
    }, 'does not hold the JSON that Legion writes there'),
  );

/** Half a surrogate pair would be stored as other text. */
export const TEXT = z
  .string('must be a string')
  .check(z.refine((text) => text.isWellFormed(), 'has half of a surrogate pair'));

export const TIME = TEXT.check(
  z.refine(
    (text) => /^\d{4}-\d\d-\d\dT\d\d:\d\d/.test(text) && !Number.isNaN(Date.parse(text)),
    'must be a time such as 2026-01-31T09:00:00.000Z',
  ),
);

/** Some ids are part of a file's name, and all are looked up in lower case. */
export const ID = TEXT.check(z.regex(/^[a-z0-9][a-z0-9_:.-]{0,99}$/, 'must be an id in lower case'));

export const NAME = TEXT.check(z.regex(/^(?=.*\S)\P{Cc}{1,2000}$/u, 'must be a name on one line'));

export const WHOLE = z.int('must be a whole number');
export const NUMBER = z.number('must be a number');

/** The store's clock moves up to what it imports, and has to keep room to count on. This is in the year 2200. */
const LATEST_CLOCK = 7.45e15;
export const CLOCK = WHOLE.check(
  z.minimum(0, 'is negative'),
  z.maximum(LATEST_CLOCK, 'is too far in the future'),
);

export const EDITS = json(z.object({ born: CLOCK, fields: z.record(ID, z.record(ID, CLOCK)) }));
