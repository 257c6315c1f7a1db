import type { ReactNode } from 'react';
import type { ClusterStatus } from '../../../main/core/cluster/hosts/status.ts';
import { plural } from '../../kit/format.ts';
import { Facts, Faint, Line, Spacer, Stack } from '../../kit/layout.tsx';
import { Ago, Dot, Message } from '../../kit/marks.tsx';
import { PHASE_TONES } from './sync.ts';

/** How sync stands and why, with its `children` at the end of the line. */
export function SyncState({ status, children }: { status: ClusterStatus; children?: ReactNode }) {
  return (
    <Stack>
      <Line>
        <Dot tone={PHASE_TONES[status.phase]} />
        <strong>{status.headline}</strong>
        <Spacer />
        {children}
      </Line>
      {status.detail && (
        <Faint>
          <Message>{status.detail}</Message>
        </Faint>
      )}
    </Stack>
  );
}

export function SyncFacts({ status }: { status: ClusterStatus }) {
  const { server, since, urls, unsent, refilling, last_sync, last_error, notice, detail } = status;
  const dated = (event: typeof notice, when = '') =>
    event &&
    event.message !== detail && (
      <>
        <Ago at={event.at} long />
        {when}: <Message>{event.message}</Message>
      </>
    );
  return (
    <Facts
      facts={{
        Server: server ?? urls.join(', '),
        Connected: since && <Ago at={since} long />,
        'Last sync': last_sync ? <Ago at={last_sync} long /> : 'Never',
        Unsent: refilling
          ? 'The whole store'
          : last_sync && (unsent > 0 ? plural(unsent, 'change') : 'Nothing'),
        'Last error': dated(last_error, status.reconnected ? ', before this connection' : ''),
        Mended: dated(notice),
      }}
    />
  );
}
