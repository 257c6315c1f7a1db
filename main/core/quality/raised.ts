import path from 'node:path';
import * as z from 'zod/mini';
import { LegionError } from '../platform/errors.ts';
import { isWithin } from '../platform/files.ts';
import { isObject, type JsonObject } from '../platform/jsonl.ts';
import { parseStrictJson } from '../platform/strict-json.ts';

const MAX_FINDINGS = 1000;

export type Severity = 'high' | 'med' | 'low';

/** A finding as a skill reports it. */
export interface Raised {
  /** From the top of the repo. */
  file: string;
  line: number | null;
  severity: Severity;
  summary: string;
}

/** Any other word is `med`, which blocks. */
export const severityOf = (word: string | null | undefined): Severity =>
  word === 'high' || word === 'low' ? word : 'med';

const words = (most: number) =>
  z
    .string('must be a string')
    .check(
      z.trim(),
      z.minLength(1, 'is empty'),
      z.maxLength(most, `is over the limit of ${most} characters`),
    );
const LINE = 'must be a line number';
const entry = z.object(
  {
    file: words(4096).check(z.regex(/^\P{Cc}*$/u, 'must be one line')),
    line: z.nullish(
      z.union(
        [z.int(LINE).check(z.minimum(0, LINE)), z.string().check(z.regex(/^\d{1,9}(-\d+)?$/, LINE))],
        LINE,
      ),
    ),
    severity: z.nullish(z.string('must be high, med or low').check(z.trim(), z.toLowerCase())),
    summary: words(10_000),
  },
  'must be an object with file, line, severity and summary',
);

const malformed = (cause: string) => new LegionError('InvalidInput', `${cause}. Nothing was recorded.`);

export function parseDetails(json: string | undefined): JsonObject {
  const details = json === undefined ? {} : parseStrictJson(json, '--details-json');
  if (isObject(details)) return details;
  throw malformed('--details-json must be an object, with any findings under "findings"');
}

/** The findings of `--findings-json` and of the details, each once. `top` is the working tree that they are about. */
export function parseFindings(json: string | undefined, details: JsonObject, top: string): Raised[] {
  const given = json === undefined ? [] : parseStrictJson(json, '--findings-json');
  const lists = [isObject(given) ? (given.findings ?? [given]) : given, details.findings ?? []];
  if (!lists.every(Array.isArray))
    throw malformed('Findings must be an array of {"file", "line", "severity", "summary"}');
  const all: unknown[] = lists.flat();
  if (all.length > MAX_FINDINGS) throw malformed(`There are more than ${MAX_FINDINGS} findings`);
  const raised = all.map((value, index) => findingOf(value, index, top));
  return [...new Map(raised.map((one) => [JSON.stringify(one), one])).values()];
}

function findingOf(value: unknown, index: number, top: string): Raised {
  const fields = isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key.toLowerCase(), inner]))
    : value;
  const { data, error } = entry.safeParse(fields);
  if (!data) {
    const [{ path: [field] = [], message = '' } = {}] = error.issues;
    throw malformed(`Finding ${index + 1}${field ? `: "${String(field)}"` : ''} ${message}`);
  }
  const file = path.resolve(top, data.file.replaceAll('\\', '/'));
  if (!isWithin(top, file))
    throw malformed(`Finding ${index + 1}: ${data.file} is outside the repo. Give its path from ${top}`);
  return {
    file: path.relative(top, file).replaceAll(path.sep, '/') || '.',
    line: Number.parseInt(String(data.line), 10) || null,
    severity: severityOf(data.severity),
    summary: data.summary.toWellFormed(),
  };
}
