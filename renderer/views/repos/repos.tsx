import { FolderGit2, FolderX } from 'lucide-react';
import type { RepoSummary } from '../../../main/core/governance/panel/repos.ts';
import { TABLES } from '../../host/changes.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { plural } from '../../kit/format.ts';
import { Clamp, Faint, Line, Spacer, Split, View } from '../../kit/layout.tsx';
import { List } from '../../kit/list.tsx';
import { useSelection } from '../../kit/list-state.ts';
import { Ago, Avatar, Badge, Link, Name } from '../../kit/marks.tsx';
import { settingsHref } from '../../kit/settings-sections.ts';
import { Empty, Loaded } from '../../kit/states.tsx';
import { RepoPage } from './repo-page.tsx';

const ROW_HEIGHT = 62;

export function Repos({ route }: { route: Route }) {
  const query = useQuery('panel.repos', {}, [...TABLES.repos, 'panel_runs', 'clock']);
  const items = query.data?.map((repo) => ({ ...repo, id: repo.name })) ?? [];
  const first = items.find(({ has_panel }) => has_panel) ?? items[0];
  const name = useSelection(route.id, query.settled ? (first?.id ?? null) : undefined, 'repos') ?? '';
  const selected = items.find(({ id }) => id.toLowerCase() === name.toLowerCase());
  const toSettings = <Link href={settingsHref('repos')}>Add a repo in Settings</Link>;

  const list = (
    <List
      label="Repos"
      items={items}
      selected={selected?.id ?? null}
      hrefOf={({ id }) => hrefOf('repos', id)}
      rowHeight={ROW_HEIGHT}
    >
      {(repo) => <RepoRow repo={repo} />}
    </List>
  );
  return (
    <View title="Repos" tools={items.length > 0 && <Faint>{plural(items.length, 'repo')}</Faint>}>
      <Loaded query={query} what="the repos">
        {() =>
          items.length === 0 ? (
            <Empty
              icon={FolderGit2}
              title="No repos yet"
              command="legion watch add <folder>"
              action={toSettings}
            >
              Each repo has a page with its measured facts, its strategy, and what its agents may do.
            </Empty>
          ) : (
            <Split list={list} narrow>
              {selected ? (
                <RepoPage key={selected.name} repo={selected.name} />
              ) : (
                <Empty icon={FolderX} title={`No folder is known for ${name}`} action={toSettings} />
              )}
            </Split>
          )
        }
      </Loaded>
    </View>
  );
}

function RepoRow({ repo: { name, has_panel, last_run } }: { repo: RepoSummary }) {
  const without = has_panel ? 'Not measured yet' : 'No panel';
  return (
    <>
      <Line>
        <Avatar name={name} size="small" />
        <Name name={name} plain />
        <Spacer />
        {last_run && last_run.drift > 0 && <Badge tone="attention">{`${last_run.drift} drifted`}</Badge>}
        {last_run && last_run.failed > 0 && <Badge tone="danger">{`${last_run.failed} failed`}</Badge>}
      </Line>
      <Clamp lines={1}>
        <Faint>
          {last_run ? (
            <>
              {plural(last_run.facts, 'fact')}, measured <Ago at={last_run.ran_at} long />
            </>
          ) : (
            without
          )}
        </Faint>
      </Clamp>
    </>
  );
}
