import { type Requirement, requireRequirement } from '../documents/requirement.ts';
import type { Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { cut, normalizeLong } from '../platform/text.ts';
import type { Outline, Trace } from '../sources/outline.ts';

export interface Criterion {
  /** What holds and verdicts are kept under. It outlasts a change of case, emphasis or position. */
  key: string;
  /** What a verdict may name it by: the requirement's id for it, or a digest of its key. */
  id: string;
  text: string;
  /** The requirement that it comes from, or null when it is the issue's own. */
  document: string | null;
  revision: number | null;
}

/** What an issue is judged against, or why that cannot be known. */
export type Criteria =
  { list: Criterion[]; fingerprint: string; problem: null } | { list: []; problem: string };

export type RequirementReader = (id: string) => Requirement;

/** Reads each requirement once, for a pass over many issues. */
export function requirementsOf(core: Core): RequirementReader {
  const read = new Map<string, Requirement>();
  return (id) => {
    const requirement = read.get(id) ?? requireRequirement(core, id);
    read.set(id, requirement);
    return requirement;
  };
}

/** An issue that traces to requirements is judged by their criteria, and any other by its own. */
export function criteriaOf(outline: Outline, requirementOf: RequirementReader): Criteria {
  const isTraced = outline.traces.length > 0;
  const problem = outline.trace_problem ?? (isTraced ? null : outline.criteria_problem);
  if (problem) return { list: [], problem };
  try {
    const list = isTraced ? traced(outline.traces, requirementOf) : own(outline.criteria);
    const judged = list.map(({ key, text, revision }) => JSON.stringify([key, text, revision]));
    return { list, fingerprint: digest(judged.sort().join('\n')), problem: null };
  } catch (error) {
    if (!(error instanceof LegionError) || error.code.startsWith('Store')) throw error;
    return { list: [], problem: `Its trace does not hold. ${error.message}` };
  }
}

/** The form in which two spellings of one criterion are equal. */
export function normalized(text: string): string {
  return normalizeLong(text, 'NFKC')
    .toLowerCase()
    .replace(/[`*_]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(- )?(\[[ x]\] )?/, '')
    .replace(/[.;]$/, '');
}

/** The same words can stand twice, under different items, and are then two criteria. */
function own(texts: readonly string[]): Criterion[] {
  const seen = new Map<string, number>();
  return texts.map((text) => {
    const words = normalized(text);
    const occurrence = (seen.get(words) ?? 0) + 1;
    seen.set(words, occurrence);
    const key = `own:${occurrence}:${words}`;
    return { key, id: `ac-${digest(key).slice(0, 6)}`, text, document: null, revision: null };
  });
}

function traced(traces: readonly Trace[], requirementOf: RequirementReader): Criterion[] {
  const all = traces.flatMap((trace) => {
    const { id: document, revision, criteria } = requirementOf(trace.document);
    const named = trace.criteria?.map((wanted) => {
      const found =
        criteria.find(({ id }) => id === wanted) ??
        criteria.find(({ id }) => id.toLowerCase() === wanted.toLowerCase());
      if (found) return found;
      const known = cut(criteria.map(({ id }) => id).join(', '), 400);
      throw new LegionError(
        'NotFound',
        `${document} has no criterion "${cut(wanted, 60)}". It has ${known}.`,
      );
    });
    return (named ?? criteria).map(({ id, text }) => ({
      key: tracedKey(document, id),
      id,
      text,
      document,
      revision,
    }));
  });
  return [...new Map(all.map((criterion) => [criterion.key, criterion])).values()];
}

export function tracedKey(document: string, id: string): string {
  return `traced:${JSON.stringify([document, id])}`;
}

function digest(text: string): string {
  return process.getBuiltinModule('node:crypto').hash('sha256', text);
}
