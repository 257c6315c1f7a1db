import type { Core } from '../operation/context.ts';
import type { Outline } from '../sources/outline.ts';
import type { Issue } from '../sources/source.ts';
import { criteriaOf, requirementsOf } from './criteria.ts';
import { type Progress, progressOf } from './progress.ts';
import { recordsOf } from './records.ts';
import { explain, type Standing, standingOf } from './standing.ts';

/** All that there is to say of one issue's gate. */
export interface Inspection {
  state: Standing['state'];
  explanation: string;
  criteria: Progress[];
}

export function inspect(
  core: Core,
  repo: string,
  issue: Pick<Issue, 'key' | 'number' | 'closed_at'>,
  outline: Outline,
): Inspection {
  const criteria = criteriaOf(outline, requirementsOf(core));
  const records = recordsOf(core, issue.key);
  const standing = standingOf(issue, criteria, records);
  const hasChanged = criteria.problem !== null || records.gate?.fingerprint !== criteria.fingerprint;
  return {
    state: standing.state,
    explanation: explain(standing, repo, issue.number),
    criteria: progressOf(core, criteria, records, hasChanged || standing.state === 'stale'),
  };
}
