import { auditRefusal } from '../audit/refusal.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { type CardDetail, cardDetail } from './board.ts';
import type { IssueCard, TaskCard } from './cards.ts';
import { blockWork, releaseWork, startWork } from './claims.ts';
import { closeIssue, reopenIssue } from './close.ts';
import { type Plan, planIssueMove, planTaskMove } from './plan-move.ts';
import type { MoveInput } from './schemas.ts';
import { stepTask } from './task-steps.ts';

/** Performs the operations that take a card to a column. Its facts decide where it then stands. */
export async function moveCard(context: Context, input: MoveInput): Promise<CardDetail> {
  const card = cardDetail(context, input);
  if (card.kind === 'issue') await moveIssue(context, card, input);
  else await moveTask(context, card, input);
  const moved = cardDetail(context, input);
  if (moved.column !== input.to)
    context.notice(
      `Done, and its facts put it ${moved.column.replace('-', ' ').replace(/^(?!in )/, 'under ')}.`,
    );
  return moved;
}

async function moveIssue(context: Context, card: IssueCard, { to, reason, agent }: MoveInput): Promise<void> {
  const issue = { repo: card.repo, number: card.number };
  const planned = stepsOf(context, card, to, planIssueMove(card, to));
  if (planned.includes('block') && !reason) throw new LegionError('Usage', 'Say what it waits for.');
  const steps = {
    start: () => startWork(context, { ...issue, agent }),
    block: () => blockWork(context, { ...issue, reason: reason ?? '' }),
    release: () => releaseWork(context, issue),
    reopen: () => reopenIssue(context, issue),
    async close() {
      const { how } = await closeIssue(context, issue);
      if (how === 'ungated')
        context.notice(`#${card.number} has no acceptance criteria, so it closed ungated.`);
    },
  };
  for (const step of planned) await steps[step]();
}

async function moveTask(context: Context, card: TaskCard, { to, reason }: MoveInput): Promise<void> {
  // Checked first, or a refused drop on Done would leave the task accepted.
  const isEarly = to === 'done' && card.status !== 'accepted' && card.waits_for.length > 0;
  const plan = isEarly
    ? { refusal: `It comes after something that has not cleared its gate: ${card.waits_for.join('; ')}.` }
    : planTaskMove(card, to);
  for (const step of stepsOf(context, card, to, plan))
    await stepTask(step)(context, { id: card.id, reason: step === 'block' ? reason : undefined });
}

function stepsOf<Kind>(context: Context, card: IssueCard | TaskCard, to: string, plan: Plan<Kind>): Kind[] {
  if ('steps' in plan) return plan.steps;
  const targetRef = card.kind === 'issue' ? String(card.number) : card.id;
  const attempt = {
    agent: card.repo,
    action: 'move-card',
    targetType: card.kind,
    targetRef,
    details: { from: card.column, to },
  };
  throw auditRefusal(context, attempt, new LegionError('Refused', plan.refusal));
}
