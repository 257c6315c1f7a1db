import { Archive, ArchiveRestore, ChevronsUp, Tag, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Reflection } from '../../../main/core/memory/reflection.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { Button } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { previewOf } from '../../kit/format.ts';
import { Card, Clamp, Faint } from '../../kit/layout.tsx';
import { DomainField } from './domain-field.tsx';

/** What the operator can do to one reflection. */
export function Curation({ note, onDeleted }: { note: Reflection; onDeleted(): void }) {
  const { id } = note;
  const [dialog, setDialog] = useState<'retag' | 'delete' | null>(null);
  const action = useAction();
  const close = () => setDialog(null);
  return (
    <>
      <Button icon={ChevronsUp} shortcut="b" onClick={() => action.run('memory.boost', { id })}>
        Boost
      </Button>
      <Button
        look="quiet"
        icon={Tag}
        iconOnly
        shortcut="t"
        disabled={note.archived_at !== null}
        onClick={() => setDialog('retag')}
      >
        Retag
      </Button>
      {note.archived_at ? (
        <Button
          look="quiet"
          icon={ArchiveRestore}
          iconOnly
          shortcut="e"
          onClick={() => action.run('memory.restore', { id })}
        >
          Restore
        </Button>
      ) : (
        <Button
          look="quiet"
          icon={Archive}
          iconOnly
          shortcut="e"
          onClick={() => action.run('memory.forget', { id, persist: true })}
        >
          Archive
        </Button>
      )}
      <Button look="quiet" icon={Trash2} iconOnly shortcut="#" onClick={() => setDialog('delete')}>
        Delete
      </Button>
      {dialog === 'retag' && <Retag note={note} onClose={close} />}
      {dialog === 'delete' && <Delete note={note} onClose={close} onDeleted={onDeleted} />}
    </>
  );
}

function Retag({ note, onClose }: { note: Reflection; onClose(): void }) {
  const [domain, setDomain] = useState(note.domain ?? '');
  const action = useAction('inline');
  async function save() {
    if (await action.run('memory.retag', { id: note.id, 'set-domain': domain.trim() || 'none' })) onClose();
  }
  return (
    <FormDialog
      title="Retag this reflection"
      confirm="Retag"
      action={action}
      onSubmit={save}
      onClose={onClose}
    >
      <DomainField value={domain} onChange={setDomain} />
      <Faint>Leave it empty for no domain. Identity and workflow open every session.</Faint>
    </FormDialog>
  );
}

function Delete({ note, onClose, onDeleted }: { note: Reflection; onClose(): void; onDeleted(): void }) {
  const action = useAction('inline');
  async function erase() {
    if (!(await action.run('memory.forget', { id: note.id }))) return;
    toast('Deleted.');
    onDeleted();
  }
  return (
    <FormDialog
      title="Delete this reflection?"
      confirm="Delete"
      danger
      action={action}
      onSubmit={erase}
      onClose={onClose}
    >
      <Card>
        <div>
          <Clamp lines={3}>{previewOf(note.text)}</Clamp>
        </div>
      </Card>
      <p>This cannot be undone. To keep it but stop agents from recalling it, archive it instead.</p>
    </FormDialog>
  );
}
