import { SearchX, X } from 'lucide-react';
import type { PredictionPage } from '../../../main/core/uncertainty/list.ts';
import { go } from '../../host/location.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button, Select } from '../../kit/controls.tsx';
import { Clamp, Faint, Line, Pager, Pane, Spacer } from '../../kit/layout.tsx';
import { List } from '../../kit/list.tsx';
import { usePaging } from '../../kit/list-state.ts';
import { Ago, Link, Name } from '../../kit/marks.tsx';
import { Empty, Loaded } from '../../kit/states.tsx';
import styles from './calibration.module.css';
import { Outcome } from './outcome.tsx';
import { filtersOf, hrefAt, type Place, TABLES } from './place.ts';
import { percent, rangeOf } from './words.ts';

const ROW_HEIGHT = 56;
const STATES = [
  { value: '', label: 'Any state' },
  { value: 'emitted', label: 'Open' },
  { value: 'witnessed', label: 'Witnessed' },
  { value: 'orphaned', label: 'Orphaned' },
  { value: 'retired', label: 'Retired' },
];

export function PredictionList({ place, selected }: { place: Place; selected: string | null }) {
  const bucket = place.bucket === 'all' ? undefined : Number(place.bucket);
  const scope = JSON.stringify(place);
  const paging = usePaging(scope);
  const page = useQuery('uncertainty.list', { ...place, bucket, limit: paging.limit }, TABLES);
  const onMore = paging.next(page);
  // The list has stopped growing, and there are more.
  const older = page.settled && !onMore && page.data?.more && page.data.predictions.at(-1)?.id;
  const newest = { ...place, before: undefined };

  const bar = (
    <>
      <h2>{bucket === undefined ? 'All buckets' : rangeOf(bucket)}</h2>
      <Spacer />
      <Select
        label="State"
        value={place.state ?? ''}
        options={STATES}
        onChange={(state) => go(hrefAt({ ...newest, state }))}
      />
      <Button
        look="quiet"
        icon={X}
        iconOnly
        shortcut={selected ? undefined : 'Escape'}
        onClick={() => go(hrefAt(filtersOf(place)))}
      >
        Close the list
      </Button>
    </>
  );
  return (
    <Pane label="Predictions" bar={bar}>
      <Loaded query={page} what="the predictions">
        {({ predictions }) =>
          predictions.length === 0 ? (
            <Empty icon={SearchX} title="No predictions here" />
          ) : (
            <List
              key={scope}
              label="Predictions"
              items={predictions}
              selected={selected}
              hrefOf={({ id }) => hrefAt(place, id)}
              rowHeight={ROW_HEIGHT}
              onMore={onMore}
            >
              {(prediction) => <Row prediction={prediction} />}
            </List>
          )
        }
      </Loaded>
      <Pager>
        {place.before && <Link href={hrefAt(newest)}>Back to the newest</Link>}
        {older && <Link href={hrefAt({ ...place, before: older })}>Older predictions</Link>}
      </Pager>
    </Pane>
  );
}

function Row({ prediction }: { prediction: PredictionPage['predictions'][number] }) {
  const { about, agent, claimed_confidence, basis, witness_kind, created_at } = prediction;
  return (
    <>
      <Line>
        <strong className={styles.claim}>{percent(claimed_confidence)}</strong>
        {agent && <Name name={agent} plain />}
        {basis !== 'claimed' && <Faint>{basis}</Faint>}
        {witness_kind === 'own' && <Faint>own word</Faint>}
        <Spacer />
        <Outcome of={prediction} />
        <Ago at={created_at} />
      </Line>
      <Clamp lines={1}>{about}</Clamp>
    </>
  );
}
