import type { HeldWake } from '../../../main/core/watch/needs.ts';
import { hrefOf } from '../../host/route.ts';
import { useAction } from '../../host/use-action.ts';
import { Faint, Pane, Scroll, Section, Spacer, Stack } from '../../kit/layout.tsx';
import { Link, Message } from '../../kit/marks.tsx';
import { Notice } from '../../kit/states.tsx';
import { LastScreen } from '../../kit/terminal/last-screen.tsx';
import { LiveTerminal } from '../../kit/terminal/live-terminal.tsx';
import { Signals } from '../team/signals.tsx';
import { DismissButton, StopButton, WakeButton } from '../team/wake-buttons.tsx';
import { useArmed } from './armed.ts';
import { HELD, summaryOf } from './held.ts';
import styles from './needs-you.module.css';

interface WakePaneProps {
  wake: HeldWake;
  headline: string;
  /** The operator has acted on it. It leaves the queue once the store says so. */
  onActed(): void;
}

export function WakePane({ wake, headline, onActed }: WakePaneProps) {
  const { agent, why, attempt_id, signals } = wake;
  const action = useAction('inline');
  const armed = useArmed();
  const shared = { agent, action, disabled: !armed, onDone: onActed };
  const bar = (
    <>
      <h2>{headline}</h2>
      <Spacer />
      <Link href={hrefOf('team', agent)}>Open in Team</Link>
    </>
  );
  return (
    <Pane label="Held wake" bar={bar}>
      <Scroll>
        <Stack>
          <p className={why === 'dialog' ? styles.criterion : styles.cause}>
            <Message>
              {why === 'manual' ? 'It is in manual mode, so it starts only when you say.' : summaryOf(wake)}
            </Message>
          </p>
          <Faint>{HELD[why].advice}</Faint>
        </Stack>
        {attempt_id &&
          (why === 'dialog' ? (
            <LiveTerminal key={attempt_id} id={attempt_id} agent={agent} onTyped={onActed} />
          ) : (
            <Section title="Its last screen">
              <LastScreen key={attempt_id} id={attempt_id} />
            </Section>
          ))}
        {signals.length > 0 && (
          <Section title="What waits for it">
            <Signals signals={signals.map(({ hold, ...signal }) => signal)} />
          </Section>
        )}
      </Scroll>
      <div className={styles.decision} data-arming={!armed}>
        <Notice>{action.error}</Notice>
        <footer>
          <Spacer />
          {why === 'dialog' ? (
            <StopButton agent={agent} onDone={onActed} />
          ) : (
            <>
              <DismissButton {...shared} />
              {why !== 'offline' && why !== 'stranded' && <WakeButton look="primary" {...shared} />}
            </>
          )}
        </footer>
      </div>
    </Pane>
  );
}
