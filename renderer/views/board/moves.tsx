import { Fragment, type ReactNode, useState } from 'react';
import type { Failure } from '../../../main/core/platform/errors.ts';
import type { Card } from '../../../main/core/work/cards.ts';
import type { Column } from '../../../main/core/work/columns.ts';
import { call } from '../../host/call.ts';
import { announceChange } from '../../host/changes.ts';
import { toast } from '../../host/toasts.ts';
import { questionOf } from './cards.ts';
import { AskAgent, AskReason, ChooseColumn, ForceClose, Refusal } from './move-dialogs.tsx';

export interface Moves {
  /** Asks for what the move needs, makes it, and explains a refusal. */
  move(card: Card, to: Column): void;
  /** As `move`, after asking where to. */
  choose(card: Card): void;
  /** The cards whose source has yet to answer. */
  pending: readonly string[];
  dialog: ReactNode;
}

type Step = { card: Card } & (
  | { name: 'column' | 'reason' | 'agent' | 'force' }
  | { name: 'refused'; to: Column; failure: Failure }
);

export function useMoves(hrefTo: (card: string) => string): Moves {
  // A slow source can refuse one move while the operator is answering for another, so dialogs wait in line.
  const [[step], setSteps] = useState<readonly Step[]>([]);
  const [pending, setPending] = useState<readonly string[]>([]);
  const begin = (next: Step) => setSteps((steps) => [...steps, next]);
  const onClose = () => setSteps((steps) => steps.filter((other) => other !== step));

  async function move(card: Card, to: Column) {
    if (card.column === to || pending.includes(card.id)) return;
    const question = questionOf(card, to);
    if (question) return begin({ name: question, card });
    setPending((ids) => [...ids, card.id]);
    const reply = await call('board.move', { id: card.id, to });
    setPending((ids) => ids.filter((id) => id !== card.id));
    for (const notice of reply.notices) toast(notice);
    if (!reply.ok) begin({ name: 'refused', card, to, failure: reply.error });
    announceChange();
  }

  function dialogOf(step: Step): ReactNode {
    const { card } = step;
    switch (step.name) {
      case 'column':
        return <ChooseColumn card={card} onChoose={(to) => move(card, to)} onClose={onClose} />;
      case 'reason':
        return <AskReason card={card} onClose={onClose} />;
      case 'agent':
        return <AskAgent card={card} onClose={onClose} />;
      case 'force':
        return card.kind === 'issue' && <ForceClose card={card} onClose={onClose} />;
      case 'refused':
        return (
          <Refusal
            {...step}
            href={hrefTo(card.id)}
            onForce={() => begin({ name: 'force', card })}
            onClose={onClose}
          />
        );
    }
  }

  return {
    move,
    choose: (card) => begin({ name: 'column', card }),
    pending,
    dialog: step && <Fragment key={`${step.name} ${step.card.id}`}>{dialogOf(step)}</Fragment>,
  };
}
