import { useState } from 'react';
import type { Failure } from '../../../main/core/platform/errors.ts';
import type { Card, IssueCard } from '../../../main/core/work/cards.ts';
import type { Column } from '../../../main/core/work/columns.ts';
import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button, Field, optionsOf, Select, TextField } from '../../kit/controls.tsx';
import { Dialog, DialogBody, FormDialog } from '../../kit/dialog.tsx';
import { useDraft } from '../../kit/drafts.ts';
import { previewOf } from '../../kit/format.ts';
import { Clamp } from '../../kit/layout.tsx';
import { findTeammate } from '../../kit/names.ts';
import { Notice } from '../../kit/states.tsx';
import styles from './board.module.css';
import { labelOf } from './cards.ts';
import { COLUMN_ORDER, COLUMNS } from './columns.ts';

interface Props<Kind extends Card = Card> {
  card: Kind;
  onClose(): void;
}

const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

const Subject = ({ card }: { card: Card }) => <Clamp lines={2}>{previewOf(card.title)}</Clamp>;

export function ChooseColumn({ card, onChoose, onClose }: Props & { onChoose(to: Column): void }) {
  function choose(to: Column | undefined) {
    if (!to || to === card.column) return;
    onClose();
    onChoose(to);
  }
  return (
    <Dialog title={`Move ${labelOf(card)} to`} onClose={onClose}>
      <fieldset
        className={styles.choices}
        onKeyDown={(event) => {
          const step = STEPS[event.key];
          if (step) {
            const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
            const at = buttons.findIndex((button) => button.matches(':focus'));
            buttons.at((at + step) % buttons.length)?.focus();
          }
          if (!/^\d$/.test(event.key)) return;
          // Or the digit would be typed into the dialog that comes next.
          event.preventDefault();
          choose(COLUMN_ORDER[Number(event.key) - 1]);
        }}
      >
        {COLUMN_ORDER.map((column, index) => {
          const { title, tone, icon: Icon } = COLUMNS[column];
          return (
            <button
              key={column}
              type="button"
              data-tone={tone}
              disabled={column === card.column}
              onClick={() => choose(column)}
            >
              <Icon />
              <span>{title}</span>
              <kbd aria-hidden>{index + 1}</kbd>
            </button>
          );
        })}
      </fieldset>
      <footer>
        <Button onClick={onClose}>Cancel</Button>
      </footer>
    </Dialog>
  );
}

export function AskReason({ card, onClose }: Props) {
  const [reason, setReason] = useDraft(`block ${card.id}`);
  const action = useAction('inline');
  async function block() {
    if (!(await action.run('board.move', { id: card.id, to: 'blocked', reason }))) return;
    setReason('');
    onClose();
  }
  return (
    <FormDialog
      title={`Block ${labelOf(card)}`}
      confirm="Block"
      action={action}
      onSubmit={block}
      onClose={onClose}
    >
      <Subject card={card} />
      <TextField label="What does it wait for?" required value={reason} onChange={setReason} />
    </FormDialog>
  );
}

/** Starts an issue for an agent. One that is closed is reopened first, and one that is taken changes hands. */
export function AskAgent({ card, onClose }: Props) {
  const { data: roster = [] } = useQuery('overview.roster', {}, TABLES.repos);
  const [chosen, choose] = useState(card.agent);
  const agent = chosen ?? findTeammate(roster, card.repo)?.agent ?? card.repo;
  const action = useAction('inline');
  async function assign() {
    const assigned =
      card.kind === 'issue' && card.column !== 'done'
        ? await action.run('work.start', { repo: card.repo, number: card.number, agent })
        : await action.run('board.move', { id: card.id, to: 'in-progress', agent });
    if (assigned) onClose();
  }
  return (
    <FormDialog
      title={`Assign ${labelOf(card)}`}
      confirm="Assign"
      action={action}
      onSubmit={assign}
      onClose={onClose}
    >
      <Subject card={card} />
      <Field label="Agent">
        {(id) => (
          <Select
            id={id}
            label="Agent"
            value={agent}
            options={optionsOf(roster.map((one) => one.agent))}
            onChange={choose}
          />
        )}
      </Field>
    </FormDialog>
  );
}

interface RefusalProps extends Props {
  to: Column;
  failure: Failure;
  href: string;
  onForce(): void;
}

export function Refusal({ card, to, failure, href, onForce, onClose }: RefusalProps) {
  const leaving = (next: () => void) => () => {
    onClose();
    next();
  };
  return (
    <Dialog title={`Could not move ${labelOf(card)} to ${COLUMNS[to].title}`} onClose={onClose}>
      <DialogBody>
        <Subject card={card} />
        <Notice>{failure.message}</Notice>
      </DialogBody>
      <footer>
        <Button onClick={onClose}>Leave it</Button>
        {card.kind === 'issue' && failure.code === 'GateRefused' && (
          <Button onClick={leaving(onForce)}>Close anyway…</Button>
        )}
        <Button look="primary" onClick={leaving(() => go(href))}>
          Open the card
        </Button>
      </footer>
    </Dialog>
  );
}

export function ForceClose({ card, onClose }: Props<IssueCard>) {
  const [reason, setReason] = useDraft(`force ${card.id}`);
  const action = useAction('inline');
  async function force() {
    const { repo, number } = card;
    if (!(await action.run('issues.close', { repo, number, force: true, 'force-reason': reason }))) return;
    setReason('');
    onClose();
  }
  return (
    <FormDialog
      title={`Close ${card.id} past its gate?`}
      confirm="Force the close"
      danger
      action={action}
      onSubmit={force}
      onClose={onClose}
    >
      <p>
        Its criteria are not proved. The card is marked as forced, and the audit log shows an override with
        your reason.
      </p>
      <TextField label="Reason" required value={reason} onChange={setReason} />
    </FormDialog>
  );
}
