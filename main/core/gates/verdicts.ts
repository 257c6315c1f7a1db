import * as z from 'zod/mini';
import { LegionError } from '../platform/errors.ts';
import { isObject } from '../platform/jsonl.ts';
import { parseStrictJson } from '../platform/strict-json.ts';
import { cut, exceeds } from '../platform/text.ts';

const MAX_VERDICTS = 1000;
const MAX_EVIDENCE = 20_000;

/** One verdict as it was handed in, in either of the two shapes. */
export interface Verdict {
  /** The criterion's text or id. */
  names: string;
  document: string | null;
  revision: number | null;
  verdict: 'pass' | 'fail' | 'uncertain';
  /** Empty when there is none. */
  evidence: string;
}

const words = z.nullish(z.string('must be a string').check(z.trim()));
const oneOf = <const Word extends string>(choices: readonly Word[], message: string) =>
  z.pipe(z.string(message).check(z.trim(), z.toLowerCase()), z.enum(choices, message));
const entry = z.object(
  {
    criterion: words,
    criterion_id: words,
    id: words,
    spec_doc_id: words,
    spec_revision: z.nullish(z.int('must be a whole number')),
    verdict: oneOf(['pass', 'fail', 'uncertain'], 'must be pass, fail or uncertain'),
    evidence: words,
    artifacts: z.nullish(
      z.array(
        z.object(
          {
            kind: oneOf(['test', 'diff', 'command'], 'must be test, diff or command'),
            ref: words,
            outcome: words,
          },
          'must be an object with kind, ref and outcome',
        ),
        'must be an array',
      ),
    ),
  },
  'must be an object with criterion, verdict and evidence',
);

/** Reads `[{criterion, verdict, evidence}]`, or the traced shape with `criterion_id` and `artifacts`. */
export function parseVerdicts(json: string): Verdict[] {
  const list = listIn(json);
  if (list.length > MAX_VERDICTS) throw malformed(`There are more than ${MAX_VERDICTS} verdicts`);
  return list.map((value, index) => {
    const place = `Verdict ${index + 1}`;
    const { data, error } = entry.safeParse(value);
    if (!data) {
      const [{ path = [], message = '' } = {}] = error.issues;
      throw malformed(`${place}${path.length > 0 ? `: ${path.join('/')}` : ''} ${message}`);
    }
    const names = data.criterion_id || data.criterion || data.id;
    if (!names) throw malformed(`${place} names no criterion. Give "criterion" its text or id`);
    const artifacts = (data.artifacts ?? [])
      .filter(({ ref, outcome }) => ref && outcome)
      .map(({ kind, ref, outcome }) => `${kind} ${ref}: ${outcome}`);
    const evidence = [data.evidence, ...artifacts].filter(Boolean).join('\n');
    if (exceeds(evidence, MAX_EVIDENCE))
      throw malformed(
        `${place}: the evidence is over the limit of 20,000 characters. Quote the part that proves it`,
      );
    return {
      names,
      document: data.spec_doc_id || null,
      revision: data.spec_revision ?? null,
      verdict: data.verdict,
      evidence: /[^\s\p{DI}\p{Cc}]/u.test(evidence) ? evidence : '',
    };
  });
}

function listIn(json: string): unknown[] {
  if (json.trim() === '') return [];
  const value = withLowerCaseKeys(parseStrictJson(json, 'The verdicts'));
  if (Array.isArray(value)) return value;
  if (isObject(value) && 'verdict' in value) return [value];
  throw malformed('The verdicts must be an array of {"criterion", "verdict", "evidence"}');
}

/** Or `"Evidence"` would be taken for no evidence. */
function withLowerCaseKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withLowerCaseKeys);
  if (!isObject(value)) return value;
  const lowered = new Map<string, unknown>();
  for (const [given, inner] of Object.entries(value)) {
    const key = given.toLowerCase();
    if (lowered.has(key))
      throw malformed(
        `The key ${JSON.stringify(cut(key, 60))} comes twice in one verdict, in different letter case`,
      );
    lowered.set(key, withLowerCaseKeys(inner));
  }
  return Object.fromEntries(lowered);
}

function malformed(cause: string): LegionError {
  return new LegionError('InvalidInput', `${cause}. Nothing was recorded.`);
}
