import { useState } from 'react';
import type { Moment } from '../../../main/core/usage/history.ts';
import { useQuery } from '../../host/use-query.ts';
import { LineChart } from '../../kit/chart/charts.tsx';
import type { Unit } from '../../kit/chart/series.ts';
import { Select } from '../../kit/controls.tsx';
import { dayOf, momentOf, timeOf } from '../../kit/format.ts';
import { Loaded } from '../../kit/states.tsx';

const SPANS = [
  { value: '1h', label: 'Last hour' },
  { value: '6h', label: 'Last 6 hours' },
  { value: '24h', label: 'Last 24 hours' },
  { value: '168h', label: 'Last 7 days' },
];

const percent = (name: string): Unit => ({
  name,
  format: (value) => `${Math.round(value)}%`,
  range: [0, 100],
});

/** With no `host`, this machine's. */
export function HostHistory({ host }: { host: string | undefined }) {
  const [history, setHistory] = useState('1h');
  const query = useQuery('usage.history', { history, host }, ['rate_limit_samples', 'clock']);
  const tickOf = history === '168h' ? dayOf : timeOf;
  const shared = {
    aside: <Select label="History" value={history} options={SPANS} onChange={setHistory} />,
    by: { name: 'Time', label: ({ at }: Moment) => momentOf(at) },
    time: {
      of: ({ at }: Moment) => Date.parse(at),
      tick: (ms: number) => tickOf(new Date(ms).toISOString()),
    },
    height: 180,
  };
  return (
    <Loaded query={query} what="the history">
      {(moments) => (
        <>
          <LineChart
            {...shared}
            title="Rate limits"
            empty="No sample in this time. They come from Claude Code's status line, which `legion init` sets."
            rows={
              moments.some(({ five_hour, seven_day }) => (five_hour ?? seven_day) !== null) ? moments : []
            }
            series={[
              { name: '5-hour', value: ({ five_hour }) => five_hour },
              { name: '7-day', value: ({ seven_day }) => seven_day },
            ]}
            unit={percent('Used')}
          />
          <LineChart
            {...shared}
            title="Host health"
            empty="No sample in this time. The app takes them, and so does `legion daemon-spawn`."
            rows={moments.some(({ pressure }) => pressure !== null) ? moments : []}
            series={[
              { name: 'CPU', value: ({ cpu }) => cpu },
              { name: 'Memory', value: ({ memory }) => memory },
              { name: 'Pressure', value: ({ pressure }) => pressure, color: 'var(--text)', dashed: true },
            ]}
            note={{ name: 'Woken agents', text: ({ agents }) => String(agents ?? '–') }}
            unit={percent('Load')}
          />
        </>
      )}
    </Loaded>
  );
}
