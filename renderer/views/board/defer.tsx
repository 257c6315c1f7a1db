import { AlarmClock, AlarmClockOff } from 'lucide-react';
import { useState } from 'react';
import type { Card } from '../../../main/core/work/cards.ts';
import { useAction } from '../../host/use-action.ts';
import { Button, Field, Input, TextField } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { dayOf } from '../../kit/format.ts';
import { Line } from '../../kit/layout.tsx';
import { Notice } from '../../kit/states.tsx';
import styles from './board.module.css';
import { labelOf } from './cards.ts';

const itemOf = (card: Card) => ({
  repo: card.repo,
  'work-item': card.kind === 'issue' ? String(card.number) : card.id,
});

/** A local day as a date input writes it, which is how Swedish does. */
const inputDay = (date: Date) => date.toLocaleDateString('sv');

function daysAhead(days: number): string {
  const date = new Date();
  date.setDate(date.getDate() + days);
  return inputDay(date);
}

const SOON = [
  { label: 'Tomorrow', days: 1 },
  { label: 'In a week', days: 7 },
  { label: 'In 4 weeks', days: 28 },
];

/** Says until when a card is deferred, and brings it back. */
export function Deferred({ card }: { card: Card }) {
  const action = useAction();
  if (!card.deferral) return null;
  const { wake_at, note } = card.deferral;
  return (
    <div className={styles.deferred}>
      <Notice tone="neutral" icon={AlarmClock}>
        {`Deferred until ${dayOf(wake_at)}${note ? `: ${note}` : '.'}`}
      </Notice>
      <Button icon={AlarmClockOff} onClick={() => action.run('work.undefer', itemOf(card))}>
        Undefer
      </Button>
    </div>
  );
}

export function DeferButton({ card }: { card: Card }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button icon={AlarmClock} iconOnly shortcut="d" onClick={() => setAsking(true)}>
        Defer
      </Button>
      {asking && <AskDay card={card} onClose={() => setAsking(false)} />}
    </>
  );
}

function AskDay({ card, onClose }: { card: Card; onClose(): void }) {
  const [until, setUntil] = useState(
    card.deferral ? inputDay(new Date(card.deferral.wake_at)) : daysAhead(1),
  );
  const [note, setNote] = useState(card.deferral?.note ?? '');
  const action = useAction('inline');
  async function defer() {
    if (await action.run('work.defer', { ...itemOf(card), until, note })) onClose();
  }
  return (
    <FormDialog
      title={`Defer ${labelOf(card)}`}
      confirm="Defer"
      action={action}
      onSubmit={defer}
      onClose={onClose}
    >
      <p>It is not offered as work until that day starts. Then its owner gets a signal.</p>
      <Field label="Until">
        {(id) => (
          <Line>
            <Input
              id={id}
              type="date"
              required
              min={daysAhead(1)}
              value={until}
              onChange={(event) => setUntil(event.target.value)}
            />
            {SOON.map(({ label, days }) => (
              <Button key={label} look="quiet" onClick={() => setUntil(daysAhead(days))}>
                {label}
              </Button>
            ))}
          </Line>
        )}
      </Field>
      <TextField label="Note (optional)" value={note} onChange={setNote} />
    </FormDialog>
  );
}
