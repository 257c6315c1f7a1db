import { useState } from 'react';
import type { ClusterStatus } from '../../../main/core/cluster/hosts/status.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { Button } from '../../kit/controls.tsx';
import { Dialog, DialogBody } from '../../kit/dialog.tsx';
import { plural } from '../../kit/format.ts';
import { Card, Facts, Faint, Line, Section, Spacer } from '../../kit/layout.tsx';
import { Link } from '../../kit/marks.tsx';
import { Loaded } from '../../kit/states.tsx';
import styles from './cluster.module.css';
import { type Purpose, SetUp } from './set-up.tsx';
import { HOSTS_HREF, useCluster } from './sync.ts';
import { SyncState } from './sync-state.tsx';

/** Creating, joining and leaving a cluster. */
export function ClusterSettings() {
  const query = useCluster();
  const [purpose, setPurpose] = useState<Purpose | null>(null);
  return (
    <Section title="Cluster" aside={query.data?.enabled && <Link href={HOSTS_HREF}>See the hosts</Link>}>
      <Loaded query={query} what="the cluster's settings">
        {(status) => (
          <>
            {status.enabled || status.key_id ? (
              <Member status={status} onChange={() => setPurpose('change')} />
            ) : (
              <Card>
                <Line>
                  <Faint>This machine works alone. Several can share one team through a NATS server.</Faint>
                  <Spacer />
                  <Button onClick={() => setPurpose('create')}>Create a cluster…</Button>
                  <Button onClick={() => setPurpose('join')}>Join one…</Button>
                </Line>
              </Card>
            )}
            {purpose && <SetUp purpose={purpose} status={status} onClose={() => setPurpose(null)} />}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Member({ status, onChange }: { status: ClusterStatus; onChange(): void }) {
  const { enabled, instance_id, urls, key_id, peers } = status;
  const action = useAction();
  const [key, setKey] = useState<string | null>(null);
  return (
    <Card>
      <SyncState status={status}>
        <Button
          look="quiet"
          onClick={async () => setKey((await action.run('cluster.key', {}))?.value ?? null)}
        >
          Show the key…
        </Button>
        <Button look="quiet" onClick={onChange}>
          Change…
        </Button>
        <Button
          aria-disabled={action.busy}
          onClick={() => action.run(enabled ? 'cluster.disable' : 'cluster.enable', {})}
        >
          {enabled ? 'Turn sync off' : 'Turn sync on'}
        </Button>
      </SyncState>
      <Facts
        facts={{
          'This machine': instance_id,
          Server: urls.join(', '),
          'Key id': key_id && <code title="The same on every machine that has this key">{key_id}</code>,
          Peers: enabled && (peers.length > 0 ? plural(peers.length, 'other machine') : 'None yet'),
        }}
      />
      {key && <Key secret={key} onClose={() => setKey(null)} />}
    </Card>
  );
}

/** The page holds the key only while this is open. */
function Key({ secret, onClose }: { secret: string; onClose(): void }) {
  const copy = () =>
    navigator.clipboard.writeText(secret).then(
      () => {
        toast('Copied the key.');
        onClose();
      },
      () => toast('Could not copy the key. Select it, and copy it by hand.', 'error'),
    );
  return (
    <Dialog title="The cluster key" onClose={onClose}>
      <DialogBody>
        <p>
          Another machine joins with it. Whoever has it and can reach the server can read and write all that
          the team shares. That it was shown is in the audit log.
        </p>
        <code className={styles.key}>{secret}</code>
      </DialogBody>
      <footer>
        <Button onClick={onClose}>Close</Button>
        <Button look="primary" onClick={copy}>
          Copy
        </Button>
      </footer>
    </Dialog>
  );
}
