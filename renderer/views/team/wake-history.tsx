import { useState } from 'react';
import type { Attempt } from '../../../main/core/watch/attempts.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { Cut } from '../../kit/cut.tsx';
import { Dialog, DialogBody } from '../../kit/dialog.tsx';
import { lengthOf, momentOf, plural } from '../../kit/format.ts';
import { Card, Clamp, Facts, Faint, Section } from '../../kit/layout.tsx';
import { usePaging } from '../../kit/list-state.ts';
import { Ago, Badge, Message } from '../../kit/marks.tsx';
import { Notice } from '../../kit/states.tsx';
import { LastScreen } from '../../kit/terminal/last-screen.tsx';
import { outcomeOf } from './outcomes.ts';
import styles from './team.module.css';

const PAGE = 8;

const spanOf = ({ created_at, ended_at }: Attempt) =>
  lengthOf(Date.parse(ended_at ?? created_at) - Date.parse(created_at));

/** An agent's ended wakes, newest first. */
export function WakeHistory({ agent }: { agent: string }) {
  const { limit, next, isCut } = usePaging(agent, PAGE);
  const { data, error, settled } = useQuery('watch.history', { agent, limit }, ['wake_attempts']);
  const [opened, setOpened] = useState<Attempt | null>(null);
  const ended = data?.filter(({ ended_at }) => ended_at);
  const page = { settled, data: { more: data?.length === limit } };
  const onEarlier = next(page);
  return (
    <Section title="Wakes">
      <Notice>{error && `Could not load its wakes. ${error.message}`}</Notice>
      {ended?.length === 0 && (
        <Faint>None has ended yet. An ask or an answer wakes it while it sleeps.</Faint>
      )}
      {ended && ended.length > 0 && (
        <Card>
          {ended.map((wake) => {
            const { label, tone, sentence } = outcomeOf(wake);
            return (
              <button key={wake.id} type="button" className={styles.wake} onClick={() => setOpened(wake)}>
                <Badge tone={tone}>{label}</Badge>
                <Clamp lines={1}>
                  <Message>{sentence}</Message>
                </Clamp>
                <Faint>{spanOf(wake)}</Faint>
                <Ago at={wake.created_at} long />
              </button>
            );
          })}
        </Card>
      )}
      {onEarlier && (
        <Button look="quiet" onClick={onEarlier}>
          Show earlier wakes
        </Button>
      )}
      {isCut(page) && <Cut>An export has them all.</Cut>}
      {opened && <EndedWake wake={opened} onClose={() => setOpened(null)} />}
    </Section>
  );
}

function EndedWake({ wake, onClose }: { wake: Attempt; onClose(): void }) {
  const { id, agent, repo, host, created_at, signal_ids, depth, exit_status } = wake;
  const { label, tone, sentence } = outcomeOf(wake);
  return (
    <Dialog title={`Wake of ${agent}, ${momentOf(created_at)}`} wide="terminal" onClose={onClose}>
      <DialogBody>
        <Facts
          facts={{
            Outcome: (
              <>
                <Badge tone={tone}>{label}</Badge> <Message>{sentence}</Message>
              </>
            ),
            Ran: `${spanOf(wake)} in ${repo}${host ? ` on ${host}` : ''}${exit_status ? `, exit status ${exit_status}` : ''}`,
            'Woken for': signal_ids.length > 0 ? plural(signal_ids.length, 'signal') : 'Your request',
            Chain: depth > 1 && `${depth} wakes in a row`,
          }}
        />
        <LastScreen id={id} />
      </DialogBody>
      <footer>
        <Button onClick={onClose}>Close</Button>
      </footer>
    </Dialog>
  );
}
