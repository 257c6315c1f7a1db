import type { Counts } from '../../../main/core/code/telemetry/adoption.ts';
import type { BypassGroup } from '../../../main/core/code/telemetry/bypasses.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { BarChart } from '../../kit/chart/charts.tsx';
import { TableFrame } from '../../kit/chart/frame.tsx';
import { countUnit } from '../../kit/chart/series.ts';
import { Table } from '../../kit/chart/table.tsx';
import { RepoFilter, Select } from '../../kit/controls.tsx';
import { dayOf, plural } from '../../kit/format.ts';
import { Clamp, Faint, FilterRow, Scroll } from '../../kit/layout.tsx';
import { Ago } from '../../kit/marks.tsx';
import { Loaded } from '../../kit/states.tsx';

const SPANS = ['7', '14', '30', '90'].map((value) => ({ value, label: `Last ${value} days` }));

const queriesOf = (counts: Counts) => counts.symbol_queries + counts.file_queries;
const percent = (share: number) => `${Math.round(share * 100)}%`;
const shareOf = (queries: number, bypasses: number) =>
  queries + bypasses > 0 ? percent(queries / (queries + bypasses)) : '–';

export function Adoption({ route: { params }, repos }: { route: Route; repos: string[] }) {
  const days = SPANS.find(({ value }) => value === params.days)?.value ?? '14';
  const repo = params.repo || undefined;
  // The logs are files, whose changes no table tells of.
  const adoption = useQuery('telemetry.adoption', { repo, days: Number(days) }, ['clock']);
  const change = (name: string) => (value: string) => go(hrefOf('code', null, { ...params, [name]: value }));
  return (
    <>
      <FilterRow>
        <RepoFilter value={repo} repos={repos} onChange={change('repo')} />
        <Select label="Span" value={days} options={SPANS} onChange={change('days')} />
      </FilterRow>
      <Loaded query={adoption} what="the adoption">
        {(data) => (
          <Scroll wide>
            <DayChart days={data.days} />
            <Patterns patterns={data.patterns} />
          </Scroll>
        )}
      </Loaded>
    </>
  );
}

function DayChart({ days }: { days: (Counts & { day: string })[] }) {
  const sum = (of: (day: Counts) => number) => days.reduce((total, day) => total + of(day), 0);
  const [queries, bypasses] = [sum(queriesOf), sum((day) => day.bypasses)];
  const totals = `${plural(queries, 'query', 'queries')} and ${plural(bypasses, 'bypass', 'bypasses')}: ${shareOf(queries, bypasses)} used the index`;
  return (
    <BarChart<Counts & { day: string }>
      title="Queries and bypasses"
      aside={queries + bypasses > 0 && <Faint>{totals}</Faint>}
      empty="No agent ran `legion sym` or went round it in this time."
      rows={queries + bypasses > 0 ? days : []}
      by={{ name: 'Day', label: ({ day }) => dayOf(`${day}T00:00`) }}
      series={[
        { name: 'Queries', value: queriesOf },
        { name: 'Bypasses', value: (day) => day.bypasses },
      ]}
      note={{ name: 'Used the index', text: (day) => shareOf(queriesOf(day), day.bypasses) }}
      unit={countUnit('Calls')}
    />
  );
}

function Patterns({ patterns }: { patterns: BypassGroup[] }) {
  return (
    <TableFrame
      title="Most bypassed"
      empty="Nothing was bypassed in this time."
      isEmpty={patterns.length === 0}
    >
      <Table<BypassGroup>
        label="Most bypassed"
        rows={patterns}
        columns={[
          { name: 'Pattern', cell: ({ pattern }) => <code>{pattern}</code> },
          { name: 'Repo', cell: ({ repo }) => repo },
          { name: 'Tool', cell: ({ tool }) => tool },
          { name: 'Why', cell: ({ bypass_reasons }) => <Clamp lines={2}>{bypass_reasons.join('; ')}</Clamp> },
          { name: 'Index had it', cell: (row) => percent(row.had_sym_hits_pct), numeric: true },
          { name: 'Times', cell: ({ count }) => count, numeric: true },
          { name: 'Last', cell: (row) => <Ago at={row.last_bypass_ts} />, numeric: true },
        ]}
      />
    </TableFrame>
  );
}
