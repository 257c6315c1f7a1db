import { Hourglass, X } from 'lucide-react';
import { useState } from 'react';
import type { CardDetail } from '../../../main/core/work/board.ts';
import { hrefOf } from '../../host/route.ts';
import { useAction } from '../../host/use-action.ts';
import { Button, TextField } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { useDraft } from '../../kit/drafts.ts';
import { Facts, Line, Section } from '../../kit/layout.tsx';
import { Ago, Link, Name } from '../../kit/marks.tsx';
import { Prose } from '../../kit/prose.tsx';
import { Notice } from '../../kit/states.tsx';

export function TaskDetail({ task }: { task: Extract<CardDetail, { kind: 'task' }> }) {
  const { text, context, note, after, waits_for, status } = task;
  const earlier = after.map((one) =>
    one.kind === 'task'
      ? { id: one.id, name: `task …${one.id.slice(-8)}` }
      : { id: `${one.repo}#${one.number}` },
  );
  return (
    <>
      <Prose text={text} />
      <Facts
        facts={{
          From: <Name name={task.from} />,
          For: <Name name={task.repo} />,
          Status: status,
          [status === 'blocked' ? 'Waits for' : 'Note']: note,
          Priority: task.priority === 'med' ? 'medium' : task.priority,
          After: earlier.length > 0 && (
            <Line wrap>
              {earlier.map(({ id, name = id }) => (
                <Link key={id} href={hrefOf('board', id)}>
                  {name}
                </Link>
              ))}
            </Line>
          ),
          Created: <Ago at={task.created_at} long />,
        }}
      />
      <Notice tone="neutral" icon={Hourglass}>
        {waits_for.length > 0 ? `It cannot be done yet: ${waits_for.join('; ')}.` : null}
      </Notice>
      {context && (
        <Section title="Context">
          <Prose text={context} />
        </Section>
      )}
    </>
  );
}

export function CancelTask({ id, onCancelled }: { id: string; onCancelled?(): void }) {
  const [confirming, setConfirming] = useState(false);
  const [reason, setReason] = useDraft(`cancel ${id}`);
  const action = useAction('inline');
  async function cancel() {
    if (!(await action.run('tasks.cancel', { id, reason: reason.trim() || undefined }))) return;
    setConfirming(false);
    onCancelled?.();
  }
  return (
    <>
      <Button look="quiet" icon={X} shortcut="x" onClick={() => setConfirming(true)}>
        Cancel the task
      </Button>
      {confirming && (
        <FormDialog
          title="Cancel this task?"
          confirm="Cancel the task"
          dismiss="Keep it"
          danger
          action={action}
          onSubmit={cancel}
          onClose={() => setConfirming(false)}
        >
          <p>This is final. The agents that it concerns are told.</p>
          <TextField label="Reason (optional)" value={reason} onChange={setReason} />
        </FormDialog>
      )}
    </>
  );
}
