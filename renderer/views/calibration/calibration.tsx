import { Hourglass, SearchX, Target } from 'lucide-react';
import { useEffect } from 'react';
import type { CalibrationChart } from '../../../main/core/uncertainty/chart.ts';
import { go } from '../../host/location.ts';
import type { Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { useKeys } from '../../kit/keys.ts';
import { Inspected, Spacer, View } from '../../kit/layout.tsx';
import { Empty, Loaded } from '../../kit/states.tsx';
import { Agents } from './agents.tsx';
import styles from './calibration.module.css';
import { BrierChart, CountsChart } from './charts.tsx';
import { FilterBar } from './filter-bar.tsx';
import { type Filters, filtersOf, hrefAt, type Place, TABLES } from './place.ts';
import { PredictionList } from './prediction-list.tsx';
import { PredictionPane } from './prediction-pane.tsx';
import { loadPlot, Reliability } from './reliability.tsx';
import { Totals } from './totals.tsx';

export function Calibration({ route: { id, params } }: { route: Route }) {
  const filters = filtersOf(params);
  const { bucket, state, before } = params;
  const place = { ...filters, bucket, state, before } as Place;
  const chart = useQuery('uncertainty.chart', filters, TABLES);
  // The chart library loads while the figures are worked out, and not after.
  useEffect(() => void loadPlot(), []);

  const pick = (picked: number) => go(hrefAt({ ...filters, bucket: String(picked) }));
  useKeys(Object.fromEntries(Array.from({ length: 10 }, (_, digit) => [digit, () => pick(digit)])));
  const listOpen = () => go(hrefAt({ ...filters, bucket: 'all', state: 'emitted' }));
  const tools = (
    <>
      <Spacer />
      <Button icon={Hourglass} shortcut="o" onClick={listOpen}>
        Open predictions
      </Button>
    </>
  );
  const aside = (bucket || id) && (
    <>
      {bucket && <PredictionList place={place} selected={id} />}
      {id && <PredictionPane key={id} id={id} onClose={() => go(hrefAt(place))} />}
    </>
  );

  return (
    <View title="Calibration" tools={tools}>
      <FilterBar place={place} />
      <Inspected aside={aside}>
        <Loaded query={chart} what="the calibration">
          {(data) =>
            isEmpty(data) ? (
              <NoPredictions filters={filters} />
            ) : (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard can only scroll what it can focus.
              <div className={styles.charts} tabIndex={0} data-scrolls>
                <Totals total={data.total} />
                <Reliability buckets={data.buckets} selected={Number(bucket)} onPick={pick} />
                <Agents place={place} />
                <BrierChart chart={data} />
                <CountsChart buckets={data.buckets} onPick={pick} />
              </div>
            )
          }
        </Loaded>
      </Inspected>
    </View>
  );
}

const isEmpty = ({ total }: CalibrationChart) =>
  total.prediction_count + total.open_count + total.orphan_count === 0;

function NoPredictions({ filters }: { filters: Filters }) {
  if (Object.keys(filters).length > 0) {
    const clear = <Button onClick={() => go(hrefAt({}))}>Clear filters</Button>;
    return <Empty icon={SearchX} title="Nothing matches" action={clear} />;
  }
  return (
    <Empty icon={Target} title="No predictions yet" command="legion task accept <id> --confidence 0.8">
      When an agent says how sure it is of a task, a verify or a gate, this shows how often it was right.
    </Empty>
  );
}
