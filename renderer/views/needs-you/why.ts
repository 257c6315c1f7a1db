import type { Why } from '../../../main/core/approvals/approval.ts';

/** Why a criterion came to the operator: in a word or two, and as a sentence. */
export const WHY: Record<Why, { label: string; sentence: string }> = {
  uncertain: { label: 'uncertain', sentence: 'The agent could not tell whether this is met.' },
  'no-evidence': { label: 'no evidence', sentence: 'The agent passed this, and gave no evidence.' },
  'passed-again': {
    label: 'passed again',
    sentence: 'The agent now passes this. It came to you before, so it is still yours to decide.',
  },
  removed: {
    label: 'removed',
    sentence:
      'This was taken out of the issue after it came to you. Approve to let the issue close without it.',
  },
};
