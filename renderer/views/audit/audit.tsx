import { ScrollText, SearchX, ShieldCheck, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Verification } from '../../../main/core/audit/verify.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { Spacer, View } from '../../kit/layout.tsx';
import { List } from '../../kit/list.tsx';
import { usePaging } from '../../kit/list-state.ts';
import { Link } from '../../kit/marks.tsx';
import { Empty, Loaded } from '../../kit/states.tsx';
import styles from './audit.module.css';
import { ChainReport } from './chain-report.tsx';
import { Conflicts } from './conflicts.tsx';
import { ExportButton } from './export-button.tsx';
import { EXCEPTIONS, FilterBar, filtersOf, refilter } from './filters.tsx';
import { Gates } from './gates.tsx';
import { Columns, LOG_ROW_HEIGHT, LogRow } from './log-row.tsx';
import { RowPane } from './row-pane.tsx';
import { Tabs } from './tabs.tsx';

export function Audit({ route }: { route: Route }) {
  if (route.params.tab === 'conflicts') return <Conflicts />;
  return route.params.tab === 'gates' ? <Gates route={route} /> : <Log route={route} />;
}

function Log({ route: { id, params } }: { route: Route }) {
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

  const verifying = useAction();
  const [verification, setVerification] = useState<Verification | null>(null);
  async function verify() {
    setVerification(null);
    setVerification((await verifying.run('audit.verify', {}))?.value ?? null);
  }

  const onlyExceptions = filters.outcome === EXCEPTIONS;
  const tools = (
    <>
      <Tabs tab="log" />
      <Button
        look="quiet"
        icon={TriangleAlert}
        shortcut="o"
        aria-pressed={onlyExceptions}
        onClick={() => refilter(filters, { outcome: onlyExceptions ? '' : EXCEPTIONS })}
      >
        Overrides and refusals
      </Button>
      <Spacer />
      <Button icon={ShieldCheck} shortcut="v" disabled={verifying.busy} onClick={verify}>
        Verify the chain
      </Button>
      <ExportButton filters={filters} />
    </>
  );

  return (
    <View title="Audit" tools={tools}>
      <FilterBar filters={filters} />
      {verification && <ChainReport verification={verification} onClose={() => setVerification(null)} />}
      <div className={styles.split}>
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
          {(before || older) && (
            <footer>
              {before && <Link href={hrefOf('audit', null, filters)}>Back to the newest rows</Link>}
              {older && <Link href={older}>Older rows</Link>}
            </footer>
          )}
        </div>
        {id && (
          <div className={styles.inspector}>
            <RowPane key={id} id={id} onClose={() => go(hrefOf('audit', null, place))} />
          </div>
        )}
      </div>
    </View>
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
