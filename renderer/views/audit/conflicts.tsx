import { GitMerge } from 'lucide-react';
import type { Conflict } from '../../../main/core/cluster/rows/conflicts.ts';
import { TABLES } from '../../host/changes.ts';
import { hrefOf } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Card, Facts, Faint, Line, Scroll, Spacer, Stack } from '../../kit/layout.tsx';
import { Ago, Link } from '../../kit/marks.tsx';
import { settingsHref } from '../../kit/settings-sections.ts';
import { Empty, Loaded } from '../../kit/states.tsx';
import styles from './audit.module.css';

const MOST = 100;

const HREFS: Partial<Record<Conflict['kind'], (name: string) => string>> = {
  reflection: (name) => hrefOf('memory', name),
  document: (name) => hrefOf('documents', name),
  issue: (name) => hrefOf('board', name),
  task: (name) => hrefOf('board', name),
  schedule: () => settingsHref('schedules'),
};

/** The changes that lost to another machine's, each beside what stands. */
export function Conflicts() {
  const query = useQuery('cluster.conflicts', { limit: MOST + 1 }, TABLES.conflicts);
  return (
    <Loaded query={query} what="the conflicts">
      {(conflicts) =>
        conflicts.length === 0 ? (
          <Empty icon={GitMerge} title="No change has lost to another">
            When two machines change the same thing while apart, one change stands and the other is kept here.
          </Empty>
        ) : (
          <Scroll>
            <Faint>
              Two machines changed the same thing while apart. To bring a lost change back, make it again.
            </Faint>
            <Card>
              {conflicts.slice(0, MOST).map((conflict) => (
                <Entry key={conflict.id} conflict={conflict} />
              ))}
            </Card>
            {conflicts.length > MOST && (
              <Faint>
                These are the newest {MOST}. <code>legion cluster conflicts --limit</code> lists more.
              </Faint>
            )}
          </Scroll>
        )
      }
    </Loaded>
  );
}

function Entry({ conflict: { kind, name, field, host, created_at, lost, kept } }: { conflict: Conflict }) {
  const href = HREFS[kind]?.(name);
  return (
    <article aria-label={`${field} of ${kind} ${name}`} className={styles.conflict}>
      <Stack>
        <Line wrap>
          <span>
            The {field} of {kind} {href ? <Link href={href}>{name}</Link> : name}
          </span>
          <Spacer />
          <Faint>
            The lost change was made on {host} · <Ago at={created_at} long />
          </Faint>
        </Line>
        <Facts facts={{ Lost: lost || <Faint>Empty</Faint>, Stands: kept || <Faint>Empty</Faint> }} />
      </Stack>
    </article>
  );
}
