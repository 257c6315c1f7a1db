import { Network, Power } from 'lucide-react';
import type { ClusterStatus } from '../../../main/core/cluster/hosts/status.ts';
import type { Teammate } from '../../../main/core/overview/roster.ts';
import { useAction } from '../../host/use-action.ts';
import { Button } from '../../kit/controls.tsx';
import { plural } from '../../kit/format.ts';
import { Card, Faint, Line, Scroll, Section, Spacer, Stack } from '../../kit/layout.tsx';
import { Ago, Badge, Link, Message } from '../../kit/marks.tsx';
import { Empty } from '../../kit/states.tsx';
import { OwnHost, PeerHost } from './host-rows.tsx';
import { isShared, SETTINGS_HREF } from './sync.ts';
import { SyncFacts, SyncState } from './sync-state.tsx';

/** The link, what it has refused, and each machine with its agents. */
export function Hosts({ status, roster }: { status: ClusterStatus; roster: readonly Teammate[] }) {
  const action = useAction();
  if (!isShared(status)) {
    return (
      <Empty
        icon={Network}
        title="This machine works alone"
        command="legion cluster init --url nats://HOST:4222"
        action={<Link href={SETTINGS_HREF}>Create or join a cluster in Settings</Link>}
      >
        Several machines can share one memory and one bullpen through a NATS server.
      </Empty>
    );
  }
  return (
    <Scroll>
      <Section title="Sync" aside={<Link href={SETTINGS_HREF}>Cluster settings</Link>}>
        <Card>
          <SyncState status={status}>
            {status.phase === 'stopped' && (
              <Button
                icon={Power}
                aria-disabled={action.busy}
                onClick={() => action.run('daemon.spawn', { 'any-port': true })}
              >
                Start the daemon
              </Button>
            )}
          </SyncState>
          <SyncFacts status={status} />
        </Card>
      </Section>
      {status.refusals.length > 0 && <Refusals status={status} />}
      <Section title="Hosts">
        <Card>
          <OwnHost status={status} roster={roster} />
          {status.peers.map((peer) => (
            <PeerHost key={peer.node} peer={peer} />
          ))}
          {status.peers.length === 0 && (
            <Faint>
              <Message>
                No other machine has been heard yet. One joins in its own Settings with this cluster's key, or
                with `legion cluster init --key - --url URL`.
              </Message>
            </Faint>
          )}
        </Card>
      </Section>
    </Scroll>
  );
}

function Refusals({ status: { refusals, peers } }: { status: ClusterStatus }) {
  return (
    <Section title="Refused messages">
      <Card>
        {refusals.map(({ kind, node, count, last_at, reason }) => (
          <Stack key={`${kind} ${node}`}>
            <Line>
              <Badge tone="danger">{kind.replace('-', ' ')}</Badge>
              {plural(count, 'message')} from {peers.find((one) => one.node === node)?.name ?? `node ${node}`}
              <Spacer />
              <Ago at={last_at} />
            </Line>
            <Faint>
              <Message>{reason}</Message>
            </Faint>
          </Stack>
        ))}
      </Card>
    </Section>
  );
}
