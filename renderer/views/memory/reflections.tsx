import { Archive, BookOpen, SearchX } from 'lucide-react';
import { useState } from 'react';
import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button, Filter, optionsOf, RepoFilter, SearchBox } from '../../kit/controls.tsx';
import { FilterRow, Split } from '../../kit/layout.tsx';
import { List } from '../../kit/list.tsx';
import { usePaging, useSelection } from '../../kit/list-state.ts';
import { Empty, Loaded } from '../../kit/states.tsx';
import { ModelStatus } from './model-status.tsx';
import { ReflectionPane } from './reflection-pane.tsx';
import { REFLECTION_ROW_HEIGHT, ReflectionRow } from './reflection-row.tsx';

export function Reflections({ route: { id, params } }: { route: Route }) {
  const { q = '', repo, domain, archived } = params;
  const filters = { q, repo, domain, archived };
  const scope = JSON.stringify(filters);
  const paging = usePaging(scope);
  const page = useQuery(
    'memory.browse',
    {
      context: q,
      repo: repo || undefined,
      domain: domain || undefined,
      archives: archived === '1',
      limit: paging.limit,
    },
    TABLES.memory,
  );
  const repos = useQuery('repos.list', {}, TABLES.repos);
  const domains = useQuery('memory.domains', {}, ['reflections']);

  const [deleted, setDeleted] = useState<string | null>(null);
  const reflections = page.data?.reflections.filter((note) => note.id !== deleted) ?? [];
  const selected = useSelection(id, page.settled ? (reflections[0]?.id ?? null) : undefined, scope + deleted);
  const index = reflections.findIndex((note) => note.id === selected);
  const refilter = (changed: Route['params'], history?: 'replace') =>
    go(hrefOf('memory', null, { ...filters, ...changed }), history);

  function onDeleted() {
    setDeleted(selected);
    const neighbour = reflections[index + 1] ?? reflections[index - 1];
    go(hrefOf('memory', neighbour?.id, filters), 'replace');
  }

  const list =
    reflections.length === 0 ? (
      <NoReflections filters={filters} />
    ) : (
      <List
        key={scope}
        label="Reflections"
        items={reflections}
        selected={selected}
        hrefOf={(note) => hrefOf('memory', note.id, filters)}
        rowHeight={REFLECTION_ROW_HEIGHT}
        onMore={paging.next(page)}
        rest={paging.isCut(page) && 'Search or filter for the rest.'}
      >
        {(note) => <ReflectionRow note={note} />}
      </List>
    );
  const listed = reflections[index];
  const pane = selected && selected !== deleted && (
    <ReflectionPane
      key={selected}
      id={selected}
      hit={listed && 'score' in listed ? listed : undefined}
      filters={filters}
      onDeleted={onDeleted}
    />
  );

  return (
    <>
      <FilterRow>
        <SearchBox label="Search memory" value={q} onChange={(text) => refilter({ q: text }, 'replace')} />
        <RepoFilter value={repo} repos={repos.data} onChange={(name) => refilter({ repo: name })} />
        <Filter
          label="Domain"
          all="All domains"
          value={domain}
          options={optionsOf(domains.data)}
          onChange={(name) => refilter({ domain: name })}
        />
        <Button
          look="quiet"
          icon={Archive}
          aria-pressed={archived === '1'}
          onClick={() => refilter({ archived: archived === '1' ? '' : '1' })}
        >
          Archived
        </Button>
        <ModelStatus />
      </FilterRow>
      <Loaded query={page} what="memory">
        {() => (pane || reflections.length > 0 ? <Split list={list}>{pane}</Split> : list)}
      </Loaded>
    </>
  );
}

function NoReflections({ filters: { q, repo, domain, archived } }: { filters: Route['params'] }) {
  if (q?.trim() || domain) {
    return (
      <Empty
        icon={SearchX}
        title="Nothing matches"
        action={<Button onClick={() => go(hrefOf('memory'))}>Clear search and filters</Button>}
      >
        Search goes by whole words, in any form, and by the parts of names like parseDate.
      </Empty>
    );
  }
  if (archived) {
    return (
      <Empty icon={Archive} title="Nothing is archived" command="legion forget --id <id> --persist">
        An archived reflection is kept, but agents no longer recall it.
      </Empty>
    );
  }
  return (
    <Empty
      icon={BookOpen}
      title={repo ? `${repo} has no reflections yet` : 'No reflections yet'}
      command='legion reflect --text "…"'
    >
      After real work, an agent stores what it would tell the next one.
    </Empty>
  );
}
