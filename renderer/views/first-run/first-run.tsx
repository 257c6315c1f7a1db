import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { TABLES } from '../../host/changes.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { Faint, Line, Spacer } from '../../kit/layout.tsx';
import { Logo, Message } from '../../kit/marks.tsx';
import { ClaudeCode } from '../settings/claude-code.tsx';
import { Repos } from '../settings/repos.tsx';
import styles from './first-run.module.css';
import { MoveIn } from './move-in.tsx';

/** What the window shows while it knows no repo. `onBegin` is called when the operator first touches it. */
export function FirstRun({ onBegin, onLeave }: { onBegin(): void; onLeave(): void }) {
  const about = useQuery('setup.about', {});
  const { data: repos = [] } = useQuery('repos.list', {}, TABLES.repos);
  // An import makes repos known without their folders.
  const { data: watched = [] } = useQuery('watch.list', {}, TABLES.repos);
  const isConnected = about.data?.connection.state === 'connected';
  return (
    <main className={styles.page} onFocus={onBegin} onPointerDown={onBegin}>
      <div>
        <header>
          <Logo size={44} />
          <h1>Welcome to Legion</h1>
          <p>
            Two steps give your Claude Code agents one memory and a place to talk, and give you this room to
            watch from.
          </p>
        </header>
        <MoveIn />
        <ol>
          <Step number={1} title="Connect Claude Code" isDone={isConnected}>
            <ClaudeCode about={about} />
          </Step>
          <Step number={2} title="Add a repo, or a folder of repos" isDone={watched.length > 0}>
            <Repos />
          </Step>
        </ol>
        <Line>
          <Faint>
            <Message>To look around a sample team first, run `legion demo`.</Message>
          </Faint>
          <Spacer />
          {repos.length > 0 ? (
            <Button look={isConnected ? 'primary' : 'plain'} onClick={onLeave}>
              Continue
            </Button>
          ) : (
            <Button look="quiet" onClick={onLeave}>
              Skip for now
            </Button>
          )}
        </Line>
      </div>
    </main>
  );
}

interface StepProps {
  number: number;
  title: string;
  isDone: boolean;
  children: ReactNode;
}

function Step({ number, title, isDone, children }: StepProps) {
  return (
    <li className={styles.step}>
      <span data-tone={isDone ? 'good' : 'accent'}>
        {isDone ? <Check role="img" aria-label="Done" /> : number}
      </span>
      <div>
        <h2>{title}</h2>
        {children}
      </div>
    </li>
  );
}
