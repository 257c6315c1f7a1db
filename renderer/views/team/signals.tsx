import { Hourglass } from 'lucide-react';
import type { Teammate } from '../../../main/core/overview/roster.ts';
import type { Hold } from '../../../main/core/watch/holds.ts';
import { hrefOf } from '../../host/route.ts';
import { previewOf } from '../../kit/format.ts';
import { Card, Clamp, Faint, Line, Spacer, Stack } from '../../kit/layout.tsx';
import { Ago, Badge, Name } from '../../kit/marks.tsx';
import { noteOf } from '../../kit/posts.ts';
import { HoldReason } from './hold-reason.tsx';
import { labelOf } from './holds.ts';
import styles from './team.module.css';

type Waiting = Teammate['waiting'][number];
/** Without `hold`, no reason is shown. */
export type Signal = Pick<Waiting, 'id' | 'from' | 'verb' | 'note' | 'created_at'> &
  Partial<Pick<Waiting, 'hold'>>;

const MOST_LISTED = 20;

/** What waits for an agent, oldest first. Most asks are in both of its lists. */
export function signalsOf({ waiting, asks }: Teammate): Signal[] {
  const known = new Set(waiting.map(({ id }) => id));
  const others = asks
    .filter(({ id }) => !known.has(id))
    .map((ask) => ({ ...ask, from: ask.repo, verb: ask.verb ?? 'ask', note: noteOf(ask) }));
  return [...waiting, ...others].sort((a, b) => a.created_at.localeCompare(b.created_at));
}

/** A hold that has been `explained` above the list is only named. */
export function Signals({ signals, explained }: { signals: readonly Signal[]; explained?: Hold | null }) {
  return (
    <Card>
      {signals.slice(0, MOST_LISTED).map(({ id, from, verb, note, created_at, hold }) => (
        <a key={id} href={hrefOf('bullpen', id)}>
          <Stack>
            <Line>
              <Name name={from} plain />
              <Badge tone="accent">{verb}</Badge>
              <Spacer />
              <Ago at={created_at} />
            </Line>
            {note && <Clamp lines={2}>{previewOf(note)}</Clamp>}
            {hold !== undefined && (
              <p className={styles.reason}>
                <Hourglass />
                <span>
                  {hold && hold.code === explained?.code ? labelOf(hold) : <HoldReason hold={hold} />}
                </span>
              </p>
            )}
          </Stack>
        </a>
      ))}
      {signals.length > MOST_LISTED && <Faint>{`And ${signals.length - MOST_LISTED} newer`}</Faint>}
    </Card>
  );
}
