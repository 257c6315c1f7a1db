import { ScrollText, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { Inspected, Pager } from '../../kit/layout.tsx';
import { List } from '../../kit/list.tsx';
import { usePaging } from '../../kit/list-state.ts';
import { Link } from '../../kit/marks.tsx';
import { Empty, Loaded } from '../../kit/states.tsx';
import styles from './audit.module.css';
import { FilterBar, filtersOf } from './filters.tsx';
import { Columns, LOG_ROW_HEIGHT, LogRow } from './log-row.tsx';
import { RowPane } from './row-pane.tsx';

/** `report` goes between the filters and the rows. */
export function Log({ route: { id, params }, report }: { route: Route; report: ReactNode }) {
  const filters = filtersOf(params);
  const place = { ...filters, before: params.before };
  const scope = JSON.stringify(place);
  const paging = usePaging(scope);
  const before = Number(params.before) || undefined;
  const page = useQuery('audit.list', { ...filters, before, limit: paging.limit }, ['audit_log']);
  const next = page.data?.next ?? null;
  const onMore = paging.next({ settled: page.settled, data: { more: next !== null } });
  // The list has stopped growing, and the log goes on.
  const older =
    page.settled && !onMore && next !== null && hrefOf('audit', null, { ...filters, before: String(next) });

  const aside = id && <RowPane key={id} id={id} onClose={() => go(hrefOf('audit', null, place))} />;
  return (
    <>
      <FilterBar filters={filters} />
      {report}
      <Inspected aside={aside}>
        <div className={styles.log}>
          <Loaded query={page} what="the audit log">
            {({ rows }) =>
              rows.length === 0 ? (
                <NoRows isFiltered={Object.values(place).some(Boolean)} />
              ) : (
                <>
                  <Columns />
                  <List
                    key={scope}
                    label="Audit log"
                    items={rows}
                    selected={id}
                    hrefOf={(row) => hrefOf('audit', row.id, place)}
                    rowHeight={LOG_ROW_HEIGHT}
                    onMore={onMore}
                  >
                    {(row) => <LogRow row={row} />}
                  </List>
                </>
              )
            }
          </Loaded>
          <Pager>
            {before && <Link href={hrefOf('audit', null, filters)}>Back to the newest rows</Link>}
            {older && <Link href={older}>Older rows</Link>}
          </Pager>
        </div>
      </Inspected>
    </>
  );
}

function NoRows({ isFiltered }: { isFiltered: boolean }) {
  if (isFiltered) {
    const clear = <Button onClick={() => go(hrefOf('audit'))}>Clear filters</Button>;
    return (
      <Empty icon={SearchX} title="Nothing matches" action={clear}>
        A number or an id has to be given whole.
      </Empty>
    );
  }
  return (
    <Empty icon={ScrollText} title="Nothing has been logged yet" command='legion issue create --title "…"'>
      Every change to an issue, a task or a document leaves a row here, and so does every refusal.
    </Empty>
  );
}
