import { CircleDot } from 'lucide-react';
import { useState } from 'react';
import type { DocumentHead } from '../../../main/core/documents/document.ts';
import { useAction } from '../../host/use-action.ts';
import { Button, Field, Input, optionsOf, Segmented } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { Line } from '../../kit/layout.tsx';
import { Badge, type Tone } from '../../kit/marks.tsx';
import { Notice } from '../../kit/states.tsx';

/** The usual statuses. Any other word is allowed too. */
const TONES = new Map<string, Tone>([
  ['draft', 'neutral'],
  ['review', 'attention'],
  ['published', 'good'],
  ['cancelled', 'danger'],
]);

export function StatusBadge({ status }: { status: string }) {
  return <Badge tone={TONES.get(status) ?? 'accent'}>{status}</Badge>;
}

export function SetStatus({ document }: { document: DocumentHead }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={CircleDot} shortcut="s" onClick={() => setOpen(true)}>
        Set status
      </Button>
      {open && <StatusDialog document={document} onClose={() => setOpen(false)} />}
    </>
  );
}

function StatusDialog({ document, onClose }: { document: DocumentHead; onClose(): void }) {
  const action = useAction('inline');
  const [to, setTo] = useState(document.status);
  async function submit() {
    if (await action.run('documents.setStatus', { id: document.uuid, to })) onClose();
  }
  return (
    <FormDialog
      title={`Set the status of ${document.id}`}
      confirm="Set status"
      action={action}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="New status">
        {(id) => (
          <Input
            id={id}
            required
            value={to}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setTo(event.target.value)}
          />
        )}
      </Field>
      <Line>
        <Segmented
          label="Usual statuses"
          value={to}
          options={optionsOf([...TONES.keys()])}
          onChange={setTo}
        />
      </Line>
      {document.doc_type === 'requirement' && to === 'cancelled' && (
        <Notice tone="attention">Issues that trace to it can then be neither filed nor verified.</Notice>
      )}
    </FormDialog>
  );
}
