import { requireRequirement } from '../documents/requirement.ts';
import type { Context } from '../operation/context.ts';
import { knownIssue } from '../sources/cache.ts';
import { tracedKey } from './criteria.ts';
import { type CriterionState, stateOf } from './progress.ts';
import { detailsOf, lastApprovals, readRecords } from './records.ts';

export interface Coverage {
  id: string;
  text: string;
  /** Whether some issue's clean gate proves it, at the requirement's present revision. */
  covered: boolean;
  issues: { repo: string; number: number; state: Exclude<CriterionState, 'unjudged'> }[];
}

/** A requirement's criteria, each with the issues whose last verify judged it. */
export function coverage(context: Context, input: { id: string }): Coverage[] {
  const { id: document, revision, criteria } = requireRequirement(context, input.id);
  const subjects = context.store.column<string>(
    'SELECT DISTINCT subject FROM gates WHERE subject IS NOT NULL AND instr(details, @mention) > 0',
    { mention: `"document":${JSON.stringify(document)}` },
  );
  const recordsOf = readRecords(context, subjects);
  const verdicts = subjects.flatMap((subject) => {
    const records = recordsOf(subject);
    const { gate, closure } = records;
    if (!gate) return [];
    const { issue: number, results } = detailsOf(context, gate);
    const isReopened =
      closure && closure.hlc > gate.hlc && knownIssue(context, gate.repo, number)?.state === 'open';
    const approvals = lastApprovals(records);
    return results.flatMap((result) => {
      const state = stateOf(
        result,
        approvals.get(result.key),
        Boolean(isReopened) || result.revision !== revision,
      );
      const proves = gate.result === 'clean' && (state === 'passed' || state === 'approved');
      return state === 'unjudged'
        ? []
        : [{ key: result.key, proves, issue: { repo: gate.repo, number, state } }];
    });
  });
  const byCriterion = Map.groupBy(verdicts, ({ key }) => key);
  return criteria.map(({ id, text }) => {
    const found = byCriterion.get(tracedKey(document, id)) ?? [];
    return { id, text, covered: found.some(({ proves }) => proves), issues: found.map(({ issue }) => issue) };
  });
}
