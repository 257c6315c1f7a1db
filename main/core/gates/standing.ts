import { plural, preview, shellWord } from '../platform/text.ts';
import type { Issue } from '../sources/source.ts';
import type { Criteria } from './criteria.ts';
import { holdsOf, type Records } from './records.ts';

/** Where an issue stands with its gate. Only `clean` and `ungated` let it close. */
export type Standing =
  | { state: 'clean' | 'ungated' | 'absent' | 'failed' }
  | { state: 'routed' | 'rejected'; criteria: string[] }
  | { state: 'stale'; since: 'changed' | 'reopened' }
  | { state: 'unreadable'; problem: string };

export function standingOf(
  { closed_at }: Pick<Issue, 'closed_at'>,
  criteria: Criteria,
  records: Records,
): Standing {
  const holds = holdsOf(records);
  const held = (wanted: string) =>
    holds.filter((hold) => hold.state === wanted).map(({ criterion }) => criterion);
  if (held('pending').length > 0) return { state: 'routed', criteria: held('pending') };
  if (held('rejected').length > 0) return { state: 'rejected', criteria: held('rejected') };
  if (criteria.problem !== null) return { state: 'unreadable', problem: criteria.problem };

  const { gate, closure } = records;
  // A verify earns one close. It is spent once the issue is open again, or was closed a second time.
  const isSpent = gate && closure && closure.hlc > gate.hlc && closure.closed_at !== closed_at;
  // An issue whose criteria were edited away is not simply one that has none.
  if (gate && !isSpent && gate.fingerprint !== criteria.fingerprint)
    return { state: 'stale', since: 'changed' };
  if (holds.length > 0) return { state: 'failed' };
  if (criteria.list.length === 0) return { state: 'ungated' };
  if (!gate) return { state: 'absent' };
  if (isSpent) return { state: 'stale', since: 'reopened' };
  return { state: gate.result === 'clean' ? 'clean' : 'failed' };
}

export function mayClose({ state }: Pick<Standing, 'state'>): boolean {
  return state === 'clean' || state === 'ungated';
}

/** The standing in words, with the next step. */
export function explain(standing: Standing, repo: string, number: number): string {
  const verify = `\`legion verify --repo ${shellWord(repo)} --issue ${number}\``;
  const named = (criteria: string[]) =>
    `${criteria.length === 1 ? 'a criterion' : `${criteria.length} criteria`} ("${preview(criteria[0] ?? '', 80)}"${criteria.length > 1 ? ` and ${plural(criteria.length - 1, 'other')}` : ''})`;
  switch (standing.state) {
    case 'clean':
      return 'Every criterion is proved.';
    case 'ungated':
      return 'It declares no acceptance criteria, so it closes ungated: nothing is checked.';
    case 'absent':
      return `It has no verify verdict. Run ${verify} with a verdict for each criterion.`;
    case 'failed':
      return `Its last verify was not clean. Resolve the failing or uncertain criteria first, then run ${verify} again.`;
    case 'routed':
      return `Its last verify was not clean: the operator has yet to decide ${named(standing.criteria)}. Failing or uncertain criteria must be resolved first; the decision arrives as a signal.`;
    case 'rejected':
      return `The operator rejected ${named(standing.criteria)}. Resolve that first, then run ${verify} again, which sends it back to the operator.`;
    case 'stale':
      return `${standing.since === 'changed' ? 'Its criteria or its requirement have changed' : 'It was reopened'} since its last verify. Run ${verify} again.`;
    case 'unreadable':
      return `Its criteria cannot be read, so the gate stays shut. ${standing.problem}`;
  }
}
