import { GitBranch, Hourglass, MessageCircle } from 'lucide-react';
import type { Teammate } from '../../../main/core/overview/roster.ts';
import type { AgentSpend } from '../../../main/core/usage/spend/summary.ts';
import { go } from '../../host/location.ts';
import { hrefOf } from '../../host/route.ts';
import { useAction } from '../../host/use-action.ts';
import { Button } from '../../kit/controls.tsx';
import { plural, previewOf } from '../../kit/format.ts';
import { Card, Facts, Faint, Line, Pane, Scroll, Section, Spacer, Stack } from '../../kit/layout.tsx';
import { Ago, Avatar, Badge, Link, Message } from '../../kit/marks.tsx';
import { withoutCheckpointMark } from '../../kit/posts.ts';
import { Prose } from '../../kit/prose.tsx';
import { settingsHref } from '../../kit/settings-sections.ts';
import { Notice } from '../../kit/states.tsx';
import { HOSTS_HREF } from '../cluster/sync.ts';
import { HoldReason } from './hold-reason.tsx';
import { isDismissible } from './holds.ts';
import { isHere, livesOn } from './homes.ts';
import { RunningWake } from './running-wake.tsx';
import { Signals, signalsOf } from './signals.tsx';
import { Spent } from './spent.tsx';
import { STATES } from './states.ts';
import { DismissButton, StopButton, WakeButton } from './wake-buttons.tsx';
import { WakeHistory } from './wake-history.tsx';

const MOST_LISTED = 20;

export function TeammatePane({ teammate, spend }: { teammate: Teammate; spend: AgentSpend | undefined }) {
  const { agent, state, identity, checkpoint, last_seen_at, waiting_mail, repos, sessions } = teammate;
  const { wake, hold, waiting } = teammate;
  const action = useAction();
  const signals = signalsOf(teammate);
  const canDismiss = sessions.length === 0 && waiting.some((signal) => isDismissible(signal.hold));
  const hosts = livesOn(teammate);
  const isRemote = hosts !== null && !isHere(teammate);
  const bar = (
    <>
      <Avatar name={agent} size="small" />
      <h2>{agent}</h2>
      <Badge tone={STATES[state].tone}>{STATES[state].title}</Badge>
      <Spacer />
      {wake && <StopButton key={wake.id} agent={agent} />}
      {hold && signals.length === 0 && <DismissButton agent={agent} action={action} />}
      {state !== 'working' && !isRemote && <WakeButton agent={agent} action={action} />}
      <Button icon={MessageCircle} shortcut="c" onClick={() => go(hrefOf('bullpen', null, { to: agent }))}>
        Message
      </Button>
    </>
  );
  return (
    <Pane label="Agent" bar={bar}>
      <Scroll>
        {hold && (
          <Notice tone="attention" icon={Hourglass}>
            <HoldReason hold={hold} />
          </Notice>
        )}
        {wake && <RunningWake wake={wake} />}
        {signals.length > 0 && (
          <Section
            title="Waiting signals"
            aside={canDismiss && <DismissButton look="quiet" agent={agent} action={action} />}
          >
            <Signals signals={signals} explained={hold} />
          </Section>
        )}
        {teammate.work.length > 0 && <Work work={teammate.work} />}
        <Section
          title="Identity"
          aside={
            <Link href={hrefOf('memory', null, { tab: 'identities', repo: homeOf(teammate) })}>
              Read it all
            </Link>
          }
        >
          {identity ? <Prose text={identity} /> : <None command='legion reflect --whoami --text "I own…"' />}
        </Section>
        <Facts
          facts={{
            Mode: <Link href={settingsHref('autonomy')}>{teammate.manual ? 'Manual' : 'Auto'}</Link>,
            'Lives on': hosts && <Link href={HOSTS_HREF}>{hosts}</Link>,
            'Last seen': last_seen_at ? (
              <Ago at={last_seen_at} long />
            ) : hosts ? (
              'Never on this machine'
            ) : (
              'Never'
            ),
            'Waiting mail': waiting_mail > 0 ? plural(waiting_mail, 'post') : 'None',
            Spent: <Spent spend={spend} repo={repos.length === 1 ? repos[0]?.name : undefined} />,
          }}
        />
        <WakeHistory agent={agent} />
        <Section
          title="Last checkpoint"
          aside={checkpoint && <Link href={hrefOf('memory', checkpoint.id)}>Open in Memory</Link>}
        >
          {checkpoint ? (
            <Card>
              <Stack>
                <Prose text={withoutCheckpointMark(checkpoint.text)} />
                <Line>
                  <Ago at={checkpoint.created_at} long />
                  {checkpoint.branch && <Badge icon={GitBranch}>{checkpoint.branch}</Badge>}
                </Line>
              </Stack>
            </Card>
          ) : (
            <None command='legion checkpoint --text "…"' />
          )}
        </Section>
        <Section title="Repos">
          <Card>
            {repos.map(({ name, workdir, reflections }) => (
              <Stack key={name}>
                <Line wrap>
                  <strong>{workdir ? <Link href={hrefOf('repos', name)}>{name}</Link> : name}</strong>
                  {sessions
                    .filter((session) => session.repo === name)
                    .map(({ id, branch, state }) => (
                      <Badge
                        key={id}
                        icon={GitBranch}
                        tone={state === 'working' ? 'good' : 'neutral'}
                        title={`A session that is ${state}`}
                      >
                        {branch ?? 'no branch'}
                      </Badge>
                    ))}
                  <Spacer />
                  <Faint>
                    <Link href={hrefOf('memory', null, { repo: name })}>
                      {plural(reflections, 'reflection')}
                    </Link>
                  </Faint>
                </Line>
                <Faint>
                  {workdir ??
                    (hosts ? 'Not on this machine' : 'Known from what it has done; not in watch.toml')}
                </Faint>
              </Stack>
            ))}
          </Card>
        </Section>
      </Scroll>
    </Pane>
  );
}

/** The repo that most likely holds the agent's identity. */
function homeOf({ repos }: Teammate): string | undefined {
  return repos.toSorted((a, b) => b.reflections - a.reflections)[0]?.name;
}

function Work({ work }: Pick<Teammate, 'work'>) {
  return (
    <Section
      title="Working on"
      aside={work.length > MOST_LISTED && `The first ${MOST_LISTED} of ${work.length}`}
    >
      <Card>
        {work.slice(0, MOST_LISTED).map(({ id, title, blocked }) => (
          <a key={id} href={hrefOf('board', id)}>
            <Stack>
              <Line>
                <Faint>{id.includes('#') ? id : 'Task'}</Faint>
                {blocked && <Badge tone="danger">blocked</Badge>}
              </Line>
              {previewOf(title)}
            </Stack>
          </a>
        ))}
      </Card>
    </Section>
  );
}

function None({ command }: { command: string }) {
  return (
    <Faint>
      <Message>{`None yet. The agent stores one with \`${command}\`.`}</Message>
    </Faint>
  );
}
