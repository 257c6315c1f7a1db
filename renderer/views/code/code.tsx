import { Braces } from 'lucide-react';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Segmented } from '../../kit/controls.tsx';
import { useKeys } from '../../kit/keys.ts';
import { Spacer, View } from '../../kit/layout.tsx';
import { Badge, Link } from '../../kit/marks.tsx';
import { settingsHref } from '../../kit/settings-sections.ts';
import { Empty, Loaded } from '../../kit/states.tsx';
import { Adoption } from './adoption.tsx';
import { Indexes } from './indexes.tsx';
import { INDEX_TABLES, isBehind } from './standing.ts';
import { Symbols } from './symbols.tsx';

const TABS = [
  { value: '', label: 'Symbols' },
  { value: 'indexes', label: 'Indexes' },
  { value: 'adoption', label: 'Adoption' },
];

export function Code({ route }: { route: Route }) {
  const tab = TABS.find(({ value }) => value === route.params.tab)?.value ?? '';
  const show = (value: string) => go(hrefOf('code', null, { tab: value }));
  useKeys(Object.fromEntries(TABS.map(({ value }, at) => [at + 1, () => show(value)])));
  const status = useQuery('index.status', {}, INDEX_TABLES);
  const behind = status.data?.filter(isBehind) ?? [];

  const tools = (
    <>
      <Segmented label="Show" value={tab} options={TABS} onChange={show} />
      <Spacer />
      {tab !== 'indexes' && behind.length > 0 && (
        <a href={hrefOf('code', behind[0]?.repo, { tab: 'indexes' })}>
          <Badge tone="attention">{`${behind.length > 1 ? `${behind.length} repos are` : `${behind[0]?.repo} is`} not fully indexed`}</Badge>
        </a>
      )}
    </>
  );
  return (
    <View title="Code" tools={tools}>
      <Loaded query={status} what="the indexes">
        {(repos) => {
          if (tab === 'adoption') return <Adoption route={route} repos={repos.map(({ repo }) => repo)} />;
          if (repos.length === 0) return <NoRepos />;
          return tab === 'indexes' ? (
            <Indexes route={route} repos={repos} />
          ) : (
            <Symbols route={route} repos={repos} />
          );
        }}
      </Loaded>
    </View>
  );
}

function NoRepos() {
  const action = <Link href={settingsHref('repos')}>Add a repo in Settings</Link>;
  return (
    <Empty icon={Braces} title="No code to index yet" command="legion watch add <folder>" action={action}>
      Legion indexes each watched repo, so that agents look names up and do not scan files.
    </Empty>
  );
}
