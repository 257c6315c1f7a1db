import type { IssueCard, TaskCard } from './cards.ts';
import type { Column } from './columns.ts';
import type { Step } from './task-steps.ts';

// What dragging a card comes to: the real steps, or why no step leads to that column.

export type IssueStep = 'start' | 'block' | 'release' | 'close' | 'reopen';
export type Plan<Kind> = { steps: Kind[] } | { refusal: string };

const NOT_BY_HAND = {
  'in-review':
    'A card is in review once it has verdicts or a pull request. Its agent gets it there with `legion verify`.',
  'needs-you':
    'A card needs you while one of its criteria waits for your decision. Only a verdict sends it there.',
};

export function planIssueMove(card: Pick<IssueCard, 'column' | 'agent'>, to: Column): Plan<IssueStep> {
  const { column: from } = card;
  if (from === to) return { steps: [] };
  if (to === 'done') return { steps: ['close'] };
  if (from === 'needs-you')
    return { refusal: 'It stays here until you approve or reject what waits. Open the card to decide.' };
  // An issue with verdicts goes back to review by itself, once it is no longer blocked.
  if (to === 'in-review' && from === 'blocked') return { steps: ['start'] };
  if (to === 'in-review' || to === 'needs-you') return { refusal: NOT_BY_HAND[to] };
  const reopen: IssueStep[] = from === 'done' ? ['reopen'] : [];
  if (to === 'blocked') return { steps: [...reopen, 'block'] };
  if (from === 'in-review')
    return {
      refusal: 'It has verdicts or a pull request, so it stays in review until it is closed or blocked.',
    };
  if (to === 'in-progress') return { steps: [...reopen, 'start'] };
  return { steps: from === 'done' ? reopen : ['release'] };
}

export function planTaskMove(
  { column: from, status }: Pick<TaskCard, 'column' | 'status'>,
  to: Column,
): Plan<Step> {
  if (from === to) return { steps: [] };
  if (from === 'done') return { refusal: `This task is ${status}, and that is final. Create a new one.` };
  if (to === 'in-review' || to === 'needs-you')
    return {
      refusal: 'A task is open, in progress, blocked or done. It needs you only when it is addressed to you.',
    };
  if (to === 'open') return { refusal: 'A task cannot be handed back. Cancel it, and create a new one.' };
  const takeUp: Step[] = status === 'pending' ? ['accept'] : status === 'blocked' ? ['unblock'] : [];
  return { steps: to === 'in-progress' ? takeUp : [...takeUp, to === 'done' ? 'done' : 'block'] };
}
