import { useState } from 'react';
import type { Argument } from '../../../main/core/governance/capabilities/arguments.ts';
import type { Action } from '../../../main/core/governance/capabilities/contract.ts';
import type { Run } from '../../../main/core/governance/capabilities/runs.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { RunOutput } from '../../kit/capability-run.tsx';
import { Button, Field, optionsOf, Select, TextField } from '../../kit/controls.tsx';
import { Dialog, DialogBody, FormDialog } from '../../kit/dialog.tsx';
import { Faint } from '../../kit/layout.tsx';
import { Verbatim } from '../../kit/trust-review.tsx';

interface RunDialogProps {
  repo: string;
  capability: string;
  action: Action;
  onClose(): void;
}

/** Asks for an action's arguments, shows the exact command, and then its output. */
export function RunDialog({
  repo,
  capability,
  action: { name, tier, description, args },
  onClose,
}: RunDialogProps) {
  const [values, setValues] = useState<Record<string, string>>({});
  const [run, setRun] = useState<Run | null>(null);
  const action = useAction('inline');
  const words = Object.entries(values).flatMap(([key, value]) => (value ? `${key}=${value}` : []));
  const input = { repo, capability, action: name, args: words };
  const preview = useQuery('capabilities.preview', input, ['trust']);
  const command = preview.error ? undefined : preview.data?.command;
  const title = `${capability} ${name}`;

  async function submit() {
    const done = command && (await action.run('capabilities.confirm', { ...input, command }));
    if (!done) return;
    if (done.value.outcome === 'ran') return setRun(done.value.run);
    toast('This window is an agent’s, so the command was handed to the operator.');
    onClose();
  }

  if (run) {
    return (
      <Dialog title={`${title} ${run.state}`} wide onClose={onClose}>
        <DialogBody>
          <RunOutput run={run} />
        </DialogBody>
        <footer>
          <Button onClick={onClose}>Close</Button>
        </footer>
      </Dialog>
    );
  }
  return (
    <FormDialog
      {...{ title, action, onClose }}
      wide
      confirm={action.busy ? 'Running…' : 'Run it'}
      danger={tier === 'destructive'}
      onSubmit={submit}
    >
      <p>{[description, tier === 'destructive' && 'This is destructive.'].filter(Boolean).join('. ')}</p>
      {args.map((argument) => (
        <ArgumentField
          key={argument.name}
          argument={argument}
          value={Object.hasOwn(values, argument.name) ? (values[argument.name] ?? '') : ''}
          onChange={(value) => setValues({ ...values, [argument.name]: value })}
        />
      ))}
      {command ? <Verbatim>{command}</Verbatim> : <Faint>{preview.error?.message}</Faint>}
    </FormDialog>
  );
}

interface ArgumentFieldProps {
  argument: Argument;
  value: string;
  onChange(value: string): void;
}

function ArgumentField({ argument, ...control }: ArgumentFieldProps) {
  const label = [argument.name, argument.description].filter(Boolean).join(': ');
  if (argument.type !== 'choice' && argument.type !== 'flag')
    return (
      <TextField
        label={label}
        required={argument.required}
        placeholder={argument.default ?? ''}
        {...control}
      />
    );
  const options =
    argument.type === 'flag'
      ? [
          { value: '', label: 'no' },
          { value: 'true', label: 'yes' },
        ]
      : [
          { value: '', label: argument.default ? `${argument.default} (the default)` : 'Choose…' },
          ...optionsOf(argument.choices),
        ];
  return (
    <Field label={label}>{(id) => <Select id={id} label={label} options={options} {...control} />}</Field>
  );
}
