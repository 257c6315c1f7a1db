import { ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import type { SkillStats } from '../../../main/core/quality/list.ts';
import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { BarChart } from '../../kit/chart/charts.tsx';
import { shareUnit } from '../../kit/chart/series.ts';
import { Button, Filter, optionsOf, RepoFilter, Select } from '../../kit/controls.tsx';
import { Findings } from '../../kit/findings.tsx';
import { plural } from '../../kit/format.ts';
import { GateRuns } from '../../kit/gate-runs.tsx';
import { Faint, FilterRow, Scroll, Section } from '../../kit/layout.tsx';
import { Empty, Loaded } from '../../kit/states.tsx';

const PERIODS = [
  { value: '', label: 'All time' },
  { value: '7d', label: 'Last 7 days' },
  { value: '30d', label: 'Last 30 days' },
];
const PAGE = 25;
const MOST = 500;

type Scope = { repo?: string; 'all-repos'?: boolean; skill?: string };

/** How often each skill catches something, what is still open, and the runs themselves. */
export function Gates({ route: { params } }: { route: Route }) {
  const { repo = '', skill = '', since = '' } = params;
  const repos = repo ? { repo } : { 'all-repos': true };
  const scope: Scope = { ...repos, skill: skill || undefined };
  const stats = useQuery('quality.stats', { ...repos, since: since || undefined }, TABLES.quality);
  const { data: known = [] } = useQuery('repos.list', {}, TABLES.repos);
  const { data: newest } = useQuery('quality.list', { 'all-repos': true, limit: 1 }, TABLES.quality);
  const refilter = (changed: Route['params']) => go(hrefOf('audit', null, { ...params, ...changed }));
  const filters = (
    <FilterRow>
      <RepoFilter value={repo} repos={known} onChange={(value) => refilter({ repo: value })} />
      <Filter
        label="Skill"
        all="All skills"
        value={skill}
        options={optionsOf(stats.data?.map((one) => one.skill))}
        onChange={(value) => refilter({ skill: value })}
      />
      <Select
        label="Period"
        value={since}
        options={PERIODS}
        onChange={(value) => refilter({ since: value })}
      />
    </FilterRow>
  );
  return (
    <>
      {filters}
      {newest?.length === 0 ? (
        <Empty
          icon={ShieldCheck}
          title="No gate has run yet"
          command="legion quality-gate record --skill legion-review --result clean"
        >
          Each review, simplify pass, write check and verify is recorded here, with what it found.
        </Empty>
      ) : (
        <Loaded query={stats} what="the gates">
          {(rows) => (
            <Scroll wide key={JSON.stringify(params)}>
              <CatchRates
                rows={rows}
                onPick={(one) => refilter({ skill: one.skill === skill ? '' : one.skill })}
              />
              <OpenFindings scope={scope} />
              <Runs scope={scope} since={since || undefined} />
            </Scroll>
          )}
        </Loaded>
      )}
    </>
  );
}

function CatchRates({ rows, onPick }: { rows: SkillStats[]; onPick(row: SkillStats): void }) {
  return (
    <BarChart
      title="Catch rate"
      empty="No gate ran here in this period."
      horizontal
      rows={rows}
      by={{ name: 'Skill', label: ({ skill }) => skill }}
      series={[{ name: 'Catch rate', value: ({ catch_rate }) => catch_rate }]}
      unit={shareUnit('Runs that found issues')}
      note={{
        name: 'Caught',
        text: ({ issues, runs, total_findings }) =>
          `${issues} of ${plural(runs, 'run')}, ${plural(total_findings, 'finding')}`,
      }}
      onPick={onPick}
    />
  );
}

/** A page of rows that can grow. One more is asked for than is shown, to tell whether there are more. */
function usePage() {
  const [size, setSize] = useState(PAGE);
  const more = (rows: readonly unknown[]) =>
    rows.length > size &&
    (size < MOST ? (
      <Button look="quiet" onClick={() => setSize(Math.min(MOST, size * 2))}>
        Show more
      </Button>
    ) : (
      <Faint>{`These are the newest ${MOST}. Choose a repo or a skill to see others.`}</Faint>
    ));
  return { size, more };
}

function OpenFindings({ scope }: { scope: Scope }) {
  const { size, more } = usePage();
  const query = useQuery('findings.list', { ...scope, status: 'pending', limit: size + 1 }, TABLES.quality);
  return (
    <Section title="Open findings">
      <Loaded query={query} what="the findings">
        {(rows) => (
          <>
            {rows.length === 0 ? (
              <Faint>None is pending.</Faint>
            ) : (
              <Findings findings={rows.slice(0, size)} placed />
            )}
            {more(rows)}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Runs({ scope, since }: { scope: Scope; since: string | undefined }) {
  const { size, more } = usePage();
  const query = useQuery('quality.list', { ...scope, since, limit: size + 1 }, TABLES.quality);
  return (
    <Section title="Runs">
      <Loaded query={query} what="the runs">
        {(rows) => (
          <>
            {rows.length === 0 ? (
              <Faint>Nothing matches.</Faint>
            ) : (
              <GateRuns runs={rows.slice(0, size)} placed />
            )}
            {more(rows)}
          </>
        )}
      </Loaded>
    </Section>
  );
}
