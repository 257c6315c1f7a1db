import type { IssueGate } from '../../main/core/gates/verify.ts';
import { preview } from '../../main/core/platform/text.ts';
import type { Closed } from '../../main/core/work/close.ts';
import type { Changed } from '../../main/core/work/issues.ts';

// What the commands for issues, work and gates have in common.

export const BY_NUMBER = { bare: 'number' as const, synonyms: { number: ['id', 'issue'] } };

export function renderChanged(
  did: 'edited' | 'closed' | 'reopened',
  { number, source, state, changed }: Changed,
): string {
  if (changed || did === 'edited') return `${did} issue #${number} on ${source}`;
  return `issue #${number} on ${source} is already ${state}`;
}

const CAVEATS = {
  verified: '',
  ungated: '\nIt declares no acceptance criteria, so it closed ungated: nothing was checked.',
  forced: '\nIts gate was overridden, and the audit log says so.',
};

export function renderClosed(closed: Closed): string {
  return renderChanged('closed', closed) + (closed.how ? CAVEATS[closed.how] : '');
}

export function renderGate({ skill, state, criteria }: IssueGate): string {
  const lines = criteria.map(({ id, text, document, revision, state, approval }) => {
    const from = document ? ` (${document}, revision ${revision})` : '';
    const note =
      state === 'routed'
        ? ` (approval: ${approval?.id})`
        : state === 'rejected'
          ? `\n  Reason: ${preview(approval?.reason ?? '', 1000)}`
          : '';
    return `- [${state}] ${id}: ${preview(text, 2000)}${from}${note}`;
  });
  return [`[Legion] ${skill}: ${state}`, ...lines].join('\n');
}
