import { cut, splitList } from '../platform/text.ts';
import type { Outline, Trace } from './outline.ts';

/** One item of a list in an issue's body. */
export interface Entry {
  line: number;
  text: string;
}

const OPENING = /\[\s*criteria\s*:/gi;
/** An id may be written as code, in bold or as the text of a link. */
const FIRST_WORD = /^[`*[]*([^\s`*[\],]+)/;
/** How ids such as FR-LABEL-001 look, and prose does not. */
const ID = /^[`*[]*[a-z]+(?:-[a-z]+)*-\d/i;
const JOINER = /^[`*\]]*(?:\s*[,;&+/]\s*|\s+)(?:and\s+)?/i;
const MISSPELT_OPENING = /\[\s*criteri|\(\s*criteri\w+\s*:/i;

export function startsWithId(text: string): boolean {
  return ID.test(text);
}

/** Reads the entries under `## Traces to`: `<id> [criteria: a, b] -- why`, or `None -- why`. */
export function readTraces(entries: readonly Entry[]): Pick<Outline, 'traces' | 'trace_problem'> {
  const read = entries.map((entry) => ({ ...entry, trace: readTrace(entry.text) }));
  const traces = read.flatMap(({ trace }) => (trace && typeof trace === 'object' ? [trace] : []));
  for (const { line, text, trace } of read) {
    const problem = trace === null && traces.length > 0 ? 'says None beside a requirement. Keep one' : trace;
    if (typeof problem === 'string')
      return { traces: [], trace_problem: `The trace on line ${line} ("${cut(text, 80)}") ${problem}.` };
  }
  return { traces, trace_problem: null };
}

/** Null for `None`, and a string for what is wrong. */
function readTrace(text: string): Trace | string | null {
  const [lead = '', word = ''] = FIRST_WORD.exec(text) ?? [];
  const document = word.replace(/[:.]$/, '');
  const [opening, second] = text.matchAll(OPENING);
  if (document === '' || opening?.index === 0) return "does not start with a requirement's id, or with None";
  if (document.toLowerCase() === 'none') {
    if (opening) return 'says None, and yet lists criteria';
    return /[\p{L}\p{N}]/u.test(text.slice(lead.length)) ? null : 'gives no reason. Write "None -- <reason>"';
  }
  if (startsWithId(text.slice(lead.length).replace(JOINER, '')))
    return 'names two requirements. Give each a line of its own';
  if (!opening)
    return MISSPELT_OPENING.test(text)
      ? 'misspells its bracket. Write [criteria: a, b]'
      : { document, criteria: null };
  if (second) return 'has two [criteria: ...] brackets. Put the ids in one';
  const from = opening.index + opening[0].length;
  const to = text.indexOf(']', from);
  if (to < 0) return 'does not close its [criteria: ...] bracket';
  const criteria = splitList(text.slice(from, to).replaceAll('`', ''));
  return criteria.length > 0
    ? { document, criteria }
    : 'has an empty bracket. Leave it out to mean all criteria';
}
