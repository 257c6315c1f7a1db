import { Archive, FileText, SearchX } from 'lucide-react';
import type { DocumentHead } from '../../../main/core/documents/document.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button, Filter, optionsOf, SearchBox } from '../../kit/controls.tsx';
import { plural } from '../../kit/format.ts';
import { Clamp, Faint, FilterRow, Line, Spacer, Split, View } from '../../kit/layout.tsx';
import { List } from '../../kit/list.tsx';
import { usePaging, useSelection } from '../../kit/list-state.ts';
import { Ago, Badge } from '../../kit/marks.tsx';
import { Empty, Loaded } from '../../kit/states.tsx';
import { DocumentPane } from './document-pane.tsx';
import styles from './documents.module.css';
import { StatusBadge } from './status.tsx';

const ROW_HEIGHT = 62;

const FACETS = [
  { param: 'type', facet: 'doc_type', label: 'Type', all: 'All types' },
  { param: 'status', facet: 'status', label: 'Status', all: 'Any status' },
  { param: 'surface', facet: 'surface', label: 'Surface', all: 'All surfaces' },
  { param: 'owner', facet: 'owner', label: 'Owner', all: 'All owners' },
] as const;

export function Documents({ route: { id, params } }: { route: Route }) {
  const { q = '', type, status, surface, owner, archived } = params;
  const filters = { q, type, status, surface, owner, archived };
  const scope = JSON.stringify(filters);
  const paging = usePaging(scope);
  const shelf = useQuery(
    'documents.browse',
    {
      search: q.trim() || undefined,
      'doc-type': type || undefined,
      status: status || undefined,
      surface: surface || undefined,
      owner: owner || undefined,
      archived: archived === '1',
      limit: paging.limit,
    },
    ['documents'],
  );
  const documents = shelf.data?.documents ?? [];
  const total = shelf.data?.total ?? 0;
  const selected = useSelection(id, shelf.settled ? (documents[0]?.id ?? null) : undefined, scope);
  const refilter = (changed: Route['params'], history?: 'replace') =>
    go(hrefOf('documents', null, { ...filters, ...changed }), history);

  const page = { settled: shelf.settled, data: { more: total > documents.length } };
  const list =
    documents.length === 0 ? (
      <NoDocuments filters={filters} />
    ) : (
      <List
        key={scope}
        label="Documents"
        items={documents}
        selected={selected}
        hrefOf={(document) => hrefOf('documents', document.id, filters)}
        rowHeight={ROW_HEIGHT}
        onMore={paging.next(page)}
        rest={paging.isCut(page) && 'Search or filter for the rest.'}
      >
        {(document) => <DocumentRow document={document} />}
      </List>
    );
  const pane = selected && (
    <DocumentPane
      key={selected}
      id={selected}
      revision={Number(params.revision) || undefined}
      filters={filters}
    />
  );
  const tools = (
    <>
      {total > 0 && <Faint>{plural(total, 'document')}</Faint>}
      <Spacer />
      <Button
        look="quiet"
        icon={Archive}
        aria-pressed={archived === '1'}
        onClick={() => refilter({ archived: archived === '1' ? '' : '1' })}
      >
        Archived
      </Button>
    </>
  );

  return (
    <View title="Documents" tools={tools}>
      <FilterRow>
        <SearchBox label="Search documents" value={q} onChange={(text) => refilter({ q: text }, 'replace')} />
        {FACETS.map(({ param, facet, label, all }) => (
          <Filter
            key={param}
            label={label}
            all={all}
            value={filters[param]}
            options={optionsOf(shelf.data?.facets[facet])}
            onChange={(value) => refilter({ [param]: value })}
          />
        ))}
      </FilterRow>
      <Loaded query={shelf} what="the documents">
        {() => (pane ? <Split list={list}>{pane}</Split> : list)}
      </Loaded>
    </View>
  );
}

function DocumentRow({ document: { id, title, doc_type, status, updated_at } }: { document: DocumentHead }) {
  return (
    <>
      <Line>
        <span className={styles.id}>{id}</span>
        <StatusBadge status={status} />
        <Spacer />
        <Ago at={updated_at} />
      </Line>
      <Line>
        <Clamp lines={1}>{title ?? 'Untitled'}</Clamp>
        <Spacer />
        <Badge>{doc_type}</Badge>
      </Line>
    </>
  );
}

function NoDocuments({ filters: { archived, ...narrowing } }: { filters: Route['params'] }) {
  if (Object.values(narrowing).some((value) => value?.trim())) {
    const clear = <Button onClick={() => go(hrefOf('documents'))}>Clear search and filters</Button>;
    return (
      <Empty icon={SearchX} title="Nothing matches" action={clear}>
        Search looks for every word in a document's id and text.
      </Empty>
    );
  }
  if (archived) {
    return (
      <Empty icon={Archive} title="Nothing is archived" command="legion document archive <id>">
        An archived document leaves the list, and can still be read.
      </Empty>
    );
  }
  return (
    <Empty
      icon={FileText}
      title="No documents yet"
      command="legion document create --doc-type spec --from spec.json"
    >
      Requirements, specs and the like. An issue that traces to a requirement is verified against its
      criteria.
    </Empty>
  );
}
