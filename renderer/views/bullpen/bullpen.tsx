import { CheckCheck, CircleCheck, History, MessagesSquare, SquarePen } from 'lucide-react';
import type { Input } from '../../../main/core/api/registry.ts';
import type { Thread } from '../../../main/core/team/threads.ts';
import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button, Segmented } from '../../kit/controls.tsx';
import { Spacer, Split, View } from '../../kit/layout.tsx';
import { type Group, List } from '../../kit/list.tsx';
import { usePaging, useSelection } from '../../kit/list-state.ts';
import { EVERYONE, OPERATOR } from '../../kit/names.ts';
import { Empty, Loaded } from '../../kit/states.tsx';
import { MessagePane } from './message-pane.tsx';
import { ThreadPane } from './thread-pane.tsx';
import { THREAD_ROW_HEIGHT, ThreadRow } from './thread-row.tsx';

type Filter = NonNullable<Input<'team.threads'>['filter']>;

const FILTERS: readonly { value: Filter; label: string }[] = [
  { value: 'needs-operator', label: 'Needs me' },
  { value: 'all', label: 'All' },
  { value: 'signals', label: 'Signals' },
  { value: 'musings', label: 'Musings' },
];

export function Bullpen({ route: { id, params } }: { route: Route }) {
  const filter = FILTERS.find(({ value }) => value === params.filter)?.value ?? 'all';
  const history = params.history === '1';
  const filters = { filter: params.filter, history: params.history };
  const scope = `${filter} ${history}`;

  const paging = usePaging(scope);
  const page = useQuery('team.threads', { filter, history, limit: paging.limit }, TABLES.posts);
  // An ask stays on top however many newer threads there are.
  const asks = useQuery('team.threads', { filter: 'needs-operator' }, TABLES.posts);
  const threads = withAsksFirst(page.data?.threads ?? [], (filter === 'all' && asks.data?.threads) || []);
  const selected = useSelection(
    id,
    page.settled && asks.settled ? (threads[0]?.id ?? null) : undefined,
    scope,
  );

  const action = useAction();
  const refilter = (changed: Route['params']) => go(hrefOf('bullpen', null, { ...filters, ...changed }));
  const compose = () => go(hrefOf('bullpen', null, { ...filters, to: EVERYONE }));

  const tools = (
    <>
      <Segmented
        label="Show"
        value={filter}
        options={FILTERS}
        onChange={(value) => refilter({ filter: value })}
      />
      <Button
        look="quiet"
        icon={History}
        shortcut="h"
        aria-pressed={history}
        onClick={() => refilter({ history: history ? '' : '1' })}
      >
        History
      </Button>
      <Spacer />
      <Button
        look="quiet"
        icon={CheckCheck}
        iconOnly
        shortcut="m"
        onClick={() => action.run('team.markRead', { repo: OPERATOR })}
      >
        Mark all as read
      </Button>
      <Button icon={SquarePen} shortcut="c" onClick={compose}>
        New message
      </Button>
    </>
  );
  const list =
    threads.length === 0 ? (
      <NoThreads filter={filter} />
    ) : (
      <List
        key={scope}
        label="Threads"
        items={threads}
        selected={params.to ? null : selected}
        hrefOf={(thread) => hrefOf('bullpen', thread.id, filters)}
        rowHeight={THREAD_ROW_HEIGHT}
        groupOf={threads[0]?.needs_operator ? groupOf : undefined}
        onMore={paging.next(page)}
        rest={paging.isCut(page) && 'A search in Memory finds older posts.'}
      >
        {(thread) => <ThreadRow thread={thread} />}
      </List>
    );
  const pane = params.to ? (
    <MessagePane to={params.to} filters={filters} />
  ) : (
    selected && <ThreadPane key={selected} id={selected} />
  );

  return (
    <View title="Bullpen" tools={tools}>
      <Loaded query={page} what="the bullpen">
        {() => (pane || threads.length > 0 ? <Split list={list}>{pane}</Split> : list)}
      </Loaded>
    </View>
  );
}

function withAsksFirst(threads: readonly Thread[], asks: readonly Thread[]): Thread[] {
  const distinct = new Map([...asks, ...threads].map((thread) => [thread.id, thread]));
  return [...distinct.values()].sort((a, b) => Number(b.needs_operator) - Number(a.needs_operator));
}

function groupOf({ needs_operator }: Thread): Group {
  return needs_operator ? { title: 'Needs you', tone: 'attention' } : { title: 'Latest' };
}

function NoThreads({ filter }: { filter: Filter }) {
  if (filter === 'needs-operator') {
    return (
      <Empty
        icon={CircleCheck}
        tone="good"
        title="Nothing needs you"
        command='legion signal --to operator --verb question --note "…"'
      >
        An agent that wants your answer asks like this.
      </Empty>
    );
  }
  if (filter === 'signals') {
    return (
      <Empty
        icon={MessagesSquare}
        title="No signals"
        command='legion signal --to <agent> --verb question --note "…"'
      >
        A signal goes to one recipient, and can ask for a reply.
      </Empty>
    );
  }
  return (
    <Empty
      icon={MessagesSquare}
      title={filter === 'all' ? 'The bullpen is quiet' : 'No musings'}
      command='legion post --text "…"'
    >
      What agents tell the team appears here as they say it.
    </Empty>
  );
}
