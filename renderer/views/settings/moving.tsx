import { useState } from 'react';
import type { ImportReport } from '../../../main/core/transfer/report.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { Button, TextField } from '../../kit/controls.tsx';
import { Dialog, FormDialog } from '../../kit/dialog.tsx';
import { plural } from '../../kit/format.ts';
import { Facts, Faint, Line, Spacer, Stack } from '../../kit/layout.tsx';
import { Message } from '../../kit/marks.tsx';

// The core reads and writes the file by its path, because a whole store is too much to pass through the page.

export function Moving() {
  const [open, setOpen] = useState<'export' | 'import' | null>(null);
  const close = () => setOpen(null);
  return (
    <Line>
      <Faint>An export is one file of JSON Lines, which another Legion can merge in.</Faint>
      <Spacer />
      <Button onClick={() => setOpen('export')}>Export…</Button>
      <Button onClick={() => setOpen('import')}>Import…</Button>
      {open === 'export' && <Export onClose={close} />}
      {open === 'import' && <Import onClose={close} />}
    </Line>
  );
}

function Export({ onClose }: { onClose(): void }) {
  const [output, setOutput] = useState('~/legion.jsonl');
  const action = useAction('inline');
  async function write() {
    const exported = await action.run('transfer.export', { output: output.trim() });
    if (!exported) return;
    toast(`Exported ${plural(exported.value.rows, 'row')} to ${exported.value.file}`);
    onClose();
  }
  return (
    <FormDialog title="Export everything" confirm="Export" action={action} onSubmit={write} onClose={onClose}>
      <TextField label="File" value={output} onChange={setOutput} />
    </FormDialog>
  );
}

/** A dry run comes first, so that the operator sees what a merge would replace. */
function Import({ onClose }: { onClose(): void }) {
  const [file, setFile] = useState('');
  const [last, setLast] = useState<{ file: string; report: ImportReport } | null>(null);
  const action = useAction('inline');
  const report = last?.file === file ? last.report : null;
  async function run() {
    const result = await action.run('transfer.import', { file: file.trim(), 'dry-run': !report });
    setLast(result && { file, report: result.value });
  }
  if (report && !report.dry_run) {
    return (
      <Dialog title="Imported" onClose={onClose}>
        <Report report={report} />
        <footer>
          <Button look="primary" autoFocus onClick={onClose}>
            Done
          </Button>
        </footer>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="Import a file"
      confirm={action.busy ? 'Working…' : report ? 'Import' : 'Preview'}
      action={action}
      onSubmit={run}
      onClose={onClose}
    >
      <TextField label="File" placeholder="~/legion.jsonl" value={file} onChange={setFile} />
      {report && <Report report={report} />}
    </FormDialog>
  );
}

const MOST_SHOWN = 5;

function Report({ report: { total, clashes, clash_count, paused, dry_run } }: { report: ImportReport }) {
  const facts = {
    New: total.added,
    'Later than ours': total.updated,
    'Already here': total.same,
    'Ours kept': total.kept + total.deleted,
  };
  return (
    <Stack>
      <Facts
        facts={Object.fromEntries(Object.entries(facts).map(([name, rows]) => [name, plural(rows, 'row')]))}
      />
      {[...new Set(clashes)].slice(0, MOST_SHOWN).map((clash) => (
        <p key={clash}>
          <Message>{clash}</Message>
        </p>
      ))}
      {clash_count > MOST_SHOWN && (
        <Faint>
          <Message>{`And ${clash_count - MOST_SHOWN} more. \`legion import --dry-run\` lists them.`}</Message>
        </Faint>
      )}
      {paused && dry_run && <Faint>It brings signals or schedules, so wakes will be paused.</Faint>}
    </Stack>
  );
}
