import { CircleHelp, Mail, Network, UserRoundX, Users } from 'lucide-react';
import type { Teammate } from '../../../main/core/overview/roster.ts';
import type { AgentSpend } from '../../../main/core/usage/spend/summary.ts';
import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Segmented } from '../../kit/controls.tsx';
import { Countdown } from '../../kit/countdown.tsx';
import { plural, previewOf } from '../../kit/format.ts';
import { Clamp, Faint, Line, Spacer, Split, View } from '../../kit/layout.tsx';
import { List } from '../../kit/list.tsx';
import { useSelection } from '../../kit/list-state.ts';
import { Ago, Avatar, Badge, Dot, Link, Name } from '../../kit/marks.tsx';
import { costOf } from '../../kit/money.ts';
import { findTeammate } from '../../kit/names.ts';
import { settingsHref } from '../../kit/settings-sections.ts';
import { Empty, Loaded } from '../../kit/states.tsx';
import { Hosts } from '../cluster/hosts.tsx';
import { HOSTS_HREF, isShared, PHASE_TONES, useCluster } from '../cluster/sync.ts';
import { labelOf } from './holds.ts';
import { whereElse } from './homes.ts';
import { HostStrip } from './host-strip.tsx';
import { STATES } from './states.ts';
import styles from './team.module.css';
import { TeammatePane } from './teammate-pane.tsx';

const ROW_HEIGHT = 80;
const TABS = [
  { value: '', label: 'Agents' },
  { value: 'hosts', label: 'Hosts' },
];

export function Team({ route }: { route: Route }) {
  const query = useQuery('overview.roster', {}, [
    ...TABLES.sessions,
    ...TABLES.posts,
    ...TABLES.repos,
    ...TABLES.work,
    ...TABLES.wakes,
    'host',
  ]);
  const cluster = useCluster();
  const { data: spends } = useQuery('spend.agents', {}, ['spend_totals', ...TABLES.repos, 'clock']);
  const spendOf = ({ agent }: Teammate) => spends?.find((one) => one.agent === agent);
  const byState = Object.keys(STATES).map((state) => ({
    state,
    agents: query.data?.filter((teammate) => teammate.state === state) ?? [],
  }));
  const items = byState.flatMap(({ agents }) =>
    agents.map((teammate) => ({ ...teammate, id: teammate.agent })),
  );
  const name = useSelection(route.id, query.settled ? (items[0]?.id ?? null) : undefined, 'team') ?? '';
  const selected = findTeammate(items, name);
  const summary = byState
    .filter(({ agents }) => agents.length > 0)
    .map(({ state, agents }) => `${agents.length} ${state}`);

  const list = (
    <List
      label="Agents"
      items={items}
      selected={selected?.agent ?? null}
      hrefOf={({ id }) => hrefOf('team', id)}
      rowHeight={ROW_HEIGHT}
      groupOf={({ state }) => ({ title: STATES[state].title })}
    >
      {(teammate) => <TeammateRow teammate={teammate} spend={spendOf(teammate)} />}
    </List>
  );
  const tab = route.params.tab === 'hosts' ? 'hosts' : '';
  const sync = cluster.data && isShared(cluster.data) ? cluster.data : null;
  const tools = (
    <>
      {(sync || tab) && (
        <Segmented
          label="Show"
          value={tab}
          options={TABS}
          onChange={(to) => go(hrefOf('team', null, { tab: to }))}
        />
      )}
      <Faint>{summary.join(' · ')}</Faint>
      <Spacer />
      {sync && (
        <a href={HOSTS_HREF}>
          <Badge tone={PHASE_TONES[sync.phase]} icon={Network}>
            {sync.headline}
          </Badge>
        </a>
      )}
    </>
  );
  if (tab) {
    return (
      <View title="Team" tools={tools}>
        <Loaded query={cluster} what="the hosts">
          {(status) => (
            <Loaded query={query} what="the team">
              {(roster) => <Hosts status={status} roster={roster} />}
            </Loaded>
          )}
        </Loaded>
      </View>
    );
  }
  return (
    <View title="Team" tools={tools}>
      {items.length > 0 && <HostStrip />}
      <Loaded query={query} what="the team">
        {() =>
          items.length === 0 ? (
            <Empty
              icon={Users}
              title="No agents yet"
              command="legion watch add <folder>"
              action={<Link href={settingsHref('repos')}>Add a repo in Settings</Link>}
            >
              Each repo has an agent. It joins when you add the repo, or with its first Claude Code session.
            </Empty>
          ) : (
            <Split list={list} narrow>
              {selected ? (
                <TeammatePane key={selected.agent} teammate={selected} spend={spendOf(selected)} />
              ) : (
                <Empty icon={UserRoundX} title={`No agent is called ${name}`}>
                  It may be the name of a group, or of an agent that has had no session yet.
                </Empty>
              )}
            </Split>
          )
        }
      </Loaded>
    </View>
  );
}

function TeammateRow({ teammate, spend }: { teammate: Teammate; spend: AgentSpend | undefined }) {
  const { agent, state, asks, waiting_mail, last_seen_at, sessions, repos } = teammate;
  const branch = sessions[0]?.branch;
  const host = whereElse(teammate);
  return (
    <>
      <Line>
        <Avatar name={agent} size="small" />
        <Name name={agent} plain />
        <Dot tone={STATES[state].tone} label={STATES[state].title} />
        <Spacer />
        {asks.length > 0 && (
          <Badge tone="accent" icon={CircleHelp} title={plural(asks.length, 'unanswered ask')}>
            {asks.length}
          </Badge>
        )}
        {waiting_mail > 0 && (
          <Badge icon={Mail} title={`${plural(waiting_mail, 'post')} waiting`}>
            {waiting_mail}
          </Badge>
        )}
        {last_seen_at && <Ago at={last_seen_at} />}
      </Line>
      <div>
        <Clamp lines={1}>
          <Activity teammate={teammate} />
        </Clamp>
        <div className={styles.footing}>
          <Clamp lines={1}>
            <Faint>
              {[host && `On ${host}`, repos.map(({ name }) => name).join(', '), branch]
                .filter(Boolean)
                .join(' · ')}
            </Faint>
          </Clamp>
          {teammate.manual && <Badge title="It starts only when you say">manual</Badge>}
          {spend && spend.today.turns > 0 && (
            <span title="Spent today">
              <Faint>{costOf(spend.today)}</Faint>
            </span>
          )}
        </div>
      </div>
    </>
  );
}

/** What most needs saying of an agent, in one line. */
function Activity({ teammate: { wake, hold, work, identity } }: { teammate: Teammate }) {
  const [item] = work;
  if (wake?.dialog) return 'Waiting for you at a dialog';
  if (hold?.until) {
    return (
      <>
        {labelOf(hold)}, <Countdown to={hold.until} /> left
      </>
    );
  }
  if (hold) return labelOf(hold);
  if (item) return `${item.blocked ? 'Blocked' : 'On'}: ${previewOf(item.title)}`;
  if (wake) return `Woken in ${wake.repo}`;
  return identity ? previewOf(identity) : 'No identity yet';
}
