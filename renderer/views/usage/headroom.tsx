import type { Budget } from '../../../main/core/usage/budget.ts';
import type { HostUsage } from '../../../main/core/usage/host.ts';
import type { QuotaWindow } from '../../../main/core/usage/quota.ts';
import { TABLES } from '../../host/changes.ts';
import { useQuery } from '../../host/use-query.ts';
import { BarChart } from '../../kit/chart/charts.tsx';
import { countUnit } from '../../kit/chart/series.ts';
import { optionsOf, Select } from '../../kit/controls.tsx';
import { Countdown } from '../../kit/countdown.tsx';
import { momentOf } from '../../kit/format.ts';
import { Faint, Line } from '../../kit/layout.tsx';
import { Ago } from '../../kit/marks.tsx';
import { Loaded } from '../../kit/states.tsx';
import { Tile } from '../../kit/tile.tsx';
import { HostHistory } from './host-history.tsx';
import { HostTable } from './host-table.tsx';
import styles from './usage.module.css';

/** What is left of the rate limits and the autonomy budget, and how each machine has fared. */
export function Headroom({ host, onHost }: { host: string | undefined; onHost(name: string): void }) {
  const hosts = useQuery('usage.hosts', {}, ['rate_limit_samples', 'peers', 'clock']);
  const shown = hosts.data?.find(({ hostname }) => hostname === host) ?? hosts.data?.[0];
  const autonomy = useQuery('autonomy.status', {}, [
    'autonomy_budget',
    'rate_limit_samples',
    ...TABLES.repos,
    'clock',
  ]);
  return (
    <>
      <Loaded query={hosts} what="the rate limits">
        {(all) => (
          <>
            {shown && all.length > 1 && (
              <>
                <HostTable hosts={all} />
                <Line>
                  <Select
                    label="Host"
                    value={shown.hostname}
                    options={optionsOf(all.map(({ hostname }) => hostname))}
                    onChange={onHost}
                  />
                  <Faint>The limits and health below are this host's.</Faint>
                </Line>
              </>
            )}
            {shown && <Tiles host={shown} />}
          </>
        )}
      </Loaded>
      <HostHistory host={shown === hosts.data?.[0] ? undefined : shown?.hostname} />
      <Loaded query={autonomy} what="the autonomy budget">
        {({ budgets, held }) => (
          <BarChart<Budget>
            title="Autonomy budget"
            aside={held && <Faint>{`Shut while the ${held.window} limit is nearly used up`}</Faint>}
            empty="Each repo has a weekly budget for work that nobody asked for. Add one with `legion watch add <folder>`."
            rows={budgets}
            by={{ name: 'Repo', label: ({ repo }) => repo }}
            series={[
              { name: 'Spent', value: ({ spent }) => spent },
              { name: 'Left', value: ({ remaining }) => remaining, color: 'var(--line-strong)' },
            ]}
            note={{
              name: 'Resets',
              text: ({ resets_at }) => (resets_at ? momentOf(resets_at) : 'A week after it first spends'),
            }}
            unit={countUnit('Units this week')}
            horizontal
            stacked
          />
        )}
      </Loaded>
    </>
  );
}

function Tiles({ host: { five_hour, seven_day, pressure, limits_sampled_at } }: { host: HostUsage }) {
  return (
    <div className={styles.tiles}>
      <QuotaTile label="5-hour limit" quota={five_hour} at={limits_sampled_at} />
      <QuotaTile label="7-day limit" quota={seven_day} at={limits_sampled_at} />
      <Tile
        label="Host pressure"
        value={pressure ? `${Math.round(pressure.percent)}%` : '–'}
        percent={pressure?.percent}
      >
        {pressure ? 'The worst of CPU, memory, swap and heat' : 'Sampled while the app or the daemon runs'}
      </Tile>
    </div>
  );
}

function QuotaTile({ label, quota, at }: { label: string; quota: QuotaWindow | null; at: string | null }) {
  if (!quota) {
    return (
      <Tile label={label} value="–">
        Claude Code's status line reports it, on a subscription
      </Tile>
    );
  }
  const { percent, resets_at } = quota;
  return (
    <Tile label={label} value={`${Math.round(percent)}% used`} percent={percent}>
      {resets_at && (
        <>
          Resets {momentOf(resets_at)}, in <Countdown to={resets_at} />
          <br />
        </>
      )}
      {Math.max(0, 100 - Math.round(percent))}% left, as of {at && <Ago at={at} long />}
    </Tile>
  );
}
