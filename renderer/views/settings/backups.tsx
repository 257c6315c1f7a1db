import { DatabaseBackup } from 'lucide-react';
import { useState } from 'react';
import type { Backup } from '../../../main/core/transfer/backups/list.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { momentOf, plural } from '../../kit/format.ts';
import { Card, Faint, Line, Section, Spacer } from '../../kit/layout.tsx';
import { Badge } from '../../kit/marks.tsx';
import { Loaded } from '../../kit/states.tsx';
import { Moving } from './moving.tsx';

const KINDS: Record<Backup['kind'], string> = {
  daily: 'Daily',
  manual: 'By hand',
  'before-import': 'Before an import',
  'before-restore': 'Before a restore',
  'before-format': 'Before an upgrade',
  other: 'Added to the folder',
};

export function Backups() {
  const query = useQuery('backups.list', {}, ['clock']);
  const [restoring, setRestoring] = useState<Backup | null>(null);
  const action = useAction();
  async function backUp() {
    const backup = await action.run('backups.take', {});
    if (backup) toast(`Backed up to ${backup.value.path}`);
  }
  const now = (
    <Button look="quiet" icon={DatabaseBackup} aria-disabled={action.busy} onClick={backUp}>
      {action.busy ? 'Backing up…' : 'Back up now'}
    </Button>
  );
  return (
    <Section title="Backups" aside={now}>
      <Loaded query={query} what="the backups">
        {(backups) => (
          <Card>
            {backups.length === 0 && (
              <Line>
                <Faint>
                  No backup yet. Legion takes one each day that it runs, and keeps the last seven.
                </Faint>
              </Line>
            )}
            {backups.map((backup) => (
              <article key={backup.name} title={backup.path}>
                <Line>
                  {momentOf(backup.created_at)}
                  <Badge>{KINDS[backup.kind]}</Badge>
                  <Spacer />
                  <Faint>{(backup.bytes / 1e6).toFixed(1)} MB</Faint>
                  <Button look="quiet" onClick={() => setRestoring(backup)}>
                    Restore…
                  </Button>
                </Line>
              </article>
            ))}
            <Moving />
          </Card>
        )}
      </Loaded>
      {restoring && <Restore backup={restoring} onClose={() => setRestoring(null)} />}
    </Section>
  );
}

function Restore({ backup, onClose }: { backup: Backup; onClose(): void }) {
  const action = useAction('inline');
  async function restore() {
    const restored = await action.run('backups.restore', { restore: backup.name });
    if (!restored) return;
    toast(`Restored the backup, with ${plural(restored.value.reflections, 'reflection')}.`);
    onClose();
  }
  return (
    <FormDialog
      title={`Go back to ${momentOf(backup.created_at)}?`}
      confirm={action.busy ? 'Restoring…' : 'Restore'}
      danger
      action={action}
      onSubmit={restore}
      onClose={onClose}
    >
      <p>
        Memory, posts, issues and the audit log go back to how they were then, and wakes are paused. The
        present store is kept in the backups folder.
      </p>
    </FormDialog>
  );
}
