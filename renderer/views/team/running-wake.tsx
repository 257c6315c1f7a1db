import { MessageSquareWarning } from 'lucide-react';
import type { Attempt } from '../../../main/core/watch/attempts.ts';
import { Countdown } from '../../kit/countdown.tsx';
import { Faint } from '../../kit/layout.tsx';
import { Notice } from '../../kit/states.tsx';
import { LiveTerminal } from '../../kit/terminal/live-terminal.tsx';
import styles from './team.module.css';

export function RunningWake({ wake }: { wake: Attempt }) {
  const { id, agent, repo, mode, dialog, stop, created_at, deadline_at } = wake;
  return (
    <div className={styles.running}>
      {dialog && (
        <Notice tone="attention" icon={MessageSquareWarning}>
          {`It waits for your answer: ${dialog}`}
        </Notice>
      )}
      <LiveTerminal key={id} id={id} agent={agent} readOnly={mode === 'print'} />
      <Faint>
        Woken in {repo} <Countdown from={created_at} /> ago.{' '}
        {stop
          ? 'It is being ended.'
          : deadline_at && (
              <>
                Its deadline is in <Countdown to={deadline_at} />.
              </>
            )}
      </Faint>
    </div>
  );
}
