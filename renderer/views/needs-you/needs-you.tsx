import { CircleCheck } from 'lucide-react';
import { useState } from 'react';
import type { Need } from '../../../main/core/overview/needs-you.ts';
import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { plural, previewOf } from '../../kit/format.ts';
import { Clamp, Faint, Line, Spacer, Split, View } from '../../kit/layout.tsx';
import { List } from '../../kit/list.tsx';
import { Ago, Avatar, Badge, Link, Name } from '../../kit/marks.tsx';
import { Empty, Loaded } from '../../kit/states.tsx';
import { ThreadPane } from '../bullpen/thread-pane.tsx';
import { ApprovalPane } from './approval-pane.tsx';
import { BrokenFilePane } from './broken-file-pane.tsx';
import { HandoverPane } from './handover-pane.tsx';
import { HELD, summaryOf } from './held.ts';
import { useQueue } from './queue.ts';
import { SyncPane } from './sync-pane.tsx';
import { TaskPane } from './task-pane.tsx';
import { TrustPane } from './trust-pane.tsx';
import { WakePane } from './wake-pane.tsx';
import { WHY } from './why.ts';

const ROW_HEIGHT = 80;
const KINDS: Record<Need['kind'], { title: string; nouns: [one: string, many?: string] }> = {
  wake: { title: 'Held wakes', nouns: ['held wake'] },
  approval: { title: 'Criteria to decide', nouns: ['criterion', 'criteria'] },
  handover: { title: 'Handed over', nouns: ['handover'] },
  trust: { title: 'Commands to trust', nouns: ['trust request'] },
  file: { title: 'Broken files', nouns: ['broken file'] },
  sync: { title: 'Sync', nouns: ['sync problem'] },
  ask: { title: 'Questions', nouns: ['question'] },
  task: { title: 'Tasks', nouns: ['task'] },
};

export function NeedsYou({ route }: { route: Route }) {
  const query = useQuery('overview.needsYou', {}, [
    ...TABLES.needs,
    ...TABLES.posts,
    ...TABLES.wakes,
    ...TABLES.sessions,
  ]);
  // A command that has run stays where it was, until the operator has read its output and moved on.
  const [kept, setKept] = useState<{ need: Need; at: number } | null>(null);
  const isGone = kept && !query.data?.some(({ id }) => id === kept.need.id);
  const { items, selected, settle } = useQueue(
    isGone ? query.data?.toSpliced(kept.at, 0, kept.need) : query.data,
    route.id,
  );
  if (kept && selected?.id !== kept.need.id) setKept(null);
  const summary = Object.entries(KINDS).flatMap(([kind, { nouns }]) => {
    const count = items.filter((item) => item.kind === kind).length;
    return count > 0 ? plural(count, ...nouns) : [];
  });

  const list = (
    <List
      label="Waiting for you"
      items={items}
      selected={selected?.id ?? null}
      hrefOf={({ id }) => hrefOf('needs-you', id)}
      rowHeight={ROW_HEIGHT}
      groupOf={({ kind }) => ({ title: KINDS[kind].title })}
    >
      {(need) => <NeedRow need={need} />}
    </List>
  );
  return (
    <View title="Needs you" tools={<Faint>{summary.join(' · ')}</Faint>}>
      <Loaded query={query} what="what needs you">
        {() =>
          items.length === 0 ? (
            <Empty
              icon={CircleCheck}
              tone="good"
              title="Nothing needs you"
              action={<Link href={hrefOf('board')}>See the work on the board</Link>}
            >
              A criterion that an agent is unsure of in `legion verify` arrives here, as does a held wake, a
              handed-over command, or a question or a task for `operator`.
            </Empty>
          ) : (
            <Split
              list={list}
              narrow={items.some((item) => item.kind === 'wake' && item.wake.why === 'dialog')}
            >
              {selected ? (
                <NeedPane
                  key={selected.id}
                  need={selected}
                  onKeep={() => setKept({ need: selected, at: query.data?.indexOf(selected) ?? 0 })}
                  onSettled={() => settle(selected.id)}
                />
              ) : (
                <Empty
                  icon={CircleCheck}
                  title="This no longer needs you"
                  action={
                    <Button onClick={() => go(hrefOf('needs-you', items[0]?.id), 'replace')}>
                      Show the first that does
                    </Button>
                  }
                >
                  It was settled somewhere else, or something later took its place.
                </Empty>
              )}
            </Split>
          )
        }
      </Loaded>
    </View>
  );
}

function NeedPane({ need, onKeep, onSettled }: { need: Need; onKeep(): void; onSettled(): void }) {
  switch (need.kind) {
    case 'approval':
      return <ApprovalPane approval={need.approval} onSettled={onSettled} />;
    case 'wake':
      return <WakePane wake={need.wake} headline={need.headline} onActed={onSettled} />;
    case 'handover':
      return (
        <HandoverPane
          handover={need.handover}
          headline={need.headline}
          onKeep={onKeep}
          onSettled={onSettled}
        />
      );
    case 'trust':
      return <TrustPane request={need.request} onSettled={onSettled} />;
    case 'file':
      return <BrokenFilePane file={need.file} />;
    case 'sync':
      return <SyncPane trouble={need.trouble} />;
    case 'ask':
      return <ThreadPane id={need.ask.thread_id} ask={{ id: need.id, onSettled }} />;
    case 'task':
      return <TaskPane id={need.id} onSettled={onSettled} />;
  }
}

function NeedRow({ need }: { need: Need }) {
  return (
    <>
      <Line>
        <Avatar name={need.repo} size="small" />
        <Name name={need.kind === 'approval' ? `${need.repo}#${need.approval.number}` : need.repo} plain />
        {need.kind === 'approval' && <Badge tone="attention">{WHY[need.approval.why].label}</Badge>}
        {need.kind === 'wake' && <Badge tone="attention">{HELD[need.wake.why].label}</Badge>}
        {need.kind === 'handover' &&
          (need.handover.command ? (
            <Badge tone="danger">destructive</Badge>
          ) : (
            <Badge tone="attention">wall</Badge>
          ))}
        {need.kind === 'trust' && <Badge tone="attention">{need.request.subject}</Badge>}
        {need.kind === 'file' && <Badge tone="danger">broken</Badge>}
        {need.kind === 'sync' && <Badge tone="danger">{need.trouble.why.replace('-', ' ')}</Badge>}
        {need.kind === 'ask' && <Badge tone="accent">{need.ask.verb}</Badge>}
        {need.kind === 'task' && need.task.priority === 'high' && <Badge tone="attention">high</Badge>}
        <Spacer />
        <Ago at={need.created_at} />
      </Line>
      <Clamp lines={2}>{previewOf(gistOf(need))}</Clamp>
    </>
  );
}

function gistOf(need: Need): string {
  if (need.kind === 'wake') return summaryOf(need.wake);
  return need.kind === 'sync' ? `${need.trouble.headline}. ${need.trouble.reason}` : need.summary;
}
