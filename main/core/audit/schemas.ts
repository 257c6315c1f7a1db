import * as z from 'zod/mini';
import { count, dates, label, limit, optional } from '../operation/fields.ts';
import { splitList } from '../platform/text.ts';
import { OUTCOMES } from './record.ts';

export const MAX_EXPORT = 250_000;

const isOutcome = (word: string) => OUTCOMES.some((outcome) => outcome === word.toLowerCase());

const filters = {
  repo: optional(label, 'Only what concerned this repo; without it, every repo'),
  action: optional(label, 'Only this action, such as close-issue; or several, with commas'),
  outcome: optional(
    // A misspelt outcome would otherwise read as a log with no such rows.
    label.check(z.refine((list) => splitList(list).every(isOutcome), `must be among ${OUTCOMES.join(', ')}`)),
    `Only this outcome, or several, with commas: ${OUTCOMES.join(', ')}`,
  ),
  actor: optional(label, 'Only what `operator` did, or the agent of this name'),
  target: optional(label, "Only this issue's number, or this task's, document's or reflection's id"),
  'target-type': optional(label, 'Only this kind of target, such as issue, task or document'),
  ...dates,
};

const row = count(1, Number.MAX_SAFE_INTEGER);

export const list = z.strictObject({
  ...filters,
  before: optional(row, 'The next page: only what is older than this row'),
  limit: limit(20, 'rows'),
});

export const exported = z.strictObject({
  ...filters,
  limit: optional(count(1, MAX_EXPORT), 'The most rows to show (default: 20, and with --csv all)'),
});

export const view = z.strictObject({ id: label });

export const verify = z.strictObject({
  head: optional(
    z
      .string()
      .check(z.trim(), z.toLowerCase(), z.regex(/^[0-9a-f]{64}$/, 'must be a hash that --verify printed')),
    'With --verify: a hash that it printed earlier, which must still be in the chain',
  ),
});

export type Filters = Omit<z.output<typeof exported>, 'limit'>;
export type ListInput = z.output<typeof list>;
export type ExportInput = z.output<typeof exported>;
export type VerifyInput = z.output<typeof verify>;
