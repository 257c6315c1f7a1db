import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ClusterStatus, PeerStatus } from '../../../main/core/cluster/hosts/status.ts';
import type { Teammate } from '../../../main/core/overview/roster.ts';
import { hrefOf } from '../../host/route.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { Button } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { plural } from '../../kit/format.ts';
import { Faint, Line, Spacer } from '../../kit/layout.tsx';
import { Ago, Avatar, Badge, Dot, Link, Name, type Tone } from '../../kit/marks.tsx';
import { Notice } from '../../kit/states.tsx';
import styles from './cluster.module.css';
import { PHASE_TONES } from './sync.ts';

const STATES: Record<PeerStatus['state'], { tone: Tone; means: string }> = {
  online: { tone: 'good', means: 'It is connected' },
  stopped: { tone: 'neutral', means: 'Its app or daemon was ended' },
  silent: { tone: 'attention', means: 'It went quiet without a word: asleep, cut off or crashed' },
  unknown: { tone: 'neutral', means: 'This machine is not connected, so it cannot tell' },
};

export function OwnHost({ status, roster }: { status: ClusterStatus; roster: readonly Teammate[] }) {
  const live = roster.filter(({ sessions, wake }) => wake || sessions.length > 0);
  const here = roster.filter((one) => live.includes(one) || one.repos.some(({ workdir }) => workdir));
  return (
    <Host
      name={status.instance_id}
      tone={PHASE_TONES[status.phase]}
      badge={<Badge>this machine</Badge>}
      agents={here.map(({ agent }) => agent)}
      live={live.map(({ agent }) => agent)}
    />
  );
}

export function PeerHost({ peer }: { peer: PeerStatus }) {
  const { name, state, heard_at, agents, live, hold, lag, unsent, warnings } = peer;
  const { tone, means } = STATES[state];
  const backlog = [
    lag > 0 && `${state === 'online' ? '' : 'up to '}${plural(lag, 'message')} behind`,
    unsent > 0 && `${plural(unsent, 'change')} unsent`,
  ].filter(Boolean);
  const aside = (
    <Faint>
      {backlog.join(', ') || (state === 'online' ? 'up to date' : 'not behind')}
      {state !== 'online' && (
        <>
          {' · heard '}
          <Ago at={heard_at} long />
        </>
      )}
    </Faint>
  );
  return (
    <Host
      {...{ name, tone, aside, live }}
      badge={
        <Badge tone={tone} title={means}>
          {state}
        </Badge>
      }
      agents={[...new Set([...agents, ...live])]}
      action={state !== 'online' && <Forget peer={peer} />}
    >
      <Notice tone="attention" icon={TriangleAlert}>
        {[...(hold ? [`It wakes nobody: ${hold}.`] : []), ...warnings].join('\n') || null}
      </Notice>
    </Host>
  );
}

interface HostProps {
  name: string;
  tone: Tone;
  badge: ReactNode;
  aside?: ReactNode;
  action?: ReactNode;
  agents: readonly string[];
  /** Those of them that have a session there. */
  live: readonly string[];
  children?: ReactNode;
}

function Host({ name, tone, badge, aside, action, agents, live, children }: HostProps) {
  return (
    <article className={styles.host} aria-label={name}>
      <Line>
        <Dot tone={tone} />
        <strong title={name}>
          <Link href={hrefOf('usage', null, { tab: 'limits', host: name })}>{name}</Link>
        </strong>
        {badge}
        <Spacer />
        <span className={styles.backlog}>{aside}</span>
      </Line>
      <Line>
        <ul className={styles.agents} aria-label={`Agents on ${name}`}>
          {agents.length === 0 && (
            <li>
              <Faint>No agents: it watches no repo.</Faint>
            </li>
          )}
          {agents.map((agent) => (
            <li key={agent}>
              <Avatar name={agent} size="small" />
              <Name name={agent} />
              {live.includes(agent) && <Dot tone="good" label="Has a session" />}
            </li>
          ))}
        </ul>
        {action}
      </Line>
      {children}
    </article>
  );
}

function Forget({ peer: { name, node } }: { peer: PeerStatus }) {
  const [confirming, setConfirming] = useState(false);
  const action = useAction('inline');
  async function forget() {
    if (await action.run('cluster.forget', { host: node })) toast(`Forgot ${name}.`);
  }
  return (
    <>
      <Button look="quiet" aria-label={`Forget ${name}`} onClick={() => setConfirming(true)}>
        Forget…
      </Button>
      {confirming && (
        <FormDialog
          title={`Forget ${name}?`}
          confirm="Forget"
          danger
          action={action}
          onSubmit={forget}
          onClose={() => setConfirming(false)}
        >
          <p>
            It leaves every machine's list, and no wake waits for it. What it wrote stays. It keeps the key,
            and is back if it connects again.
          </p>
        </FormDialog>
      )}
    </>
  );
}
