import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { optionsOf, Segmented, Select } from '../../kit/controls.tsx';
import { Scroll, Spacer, View } from '../../kit/layout.tsx';
import { Loaded } from '../../kit/states.tsx';
import { Headroom } from './headroom.tsx';
import { MEASURES } from './measures.ts';
import { Spending } from './spending.tsx';
import styles from './usage.module.css';

const TABS = [
  { value: '', label: 'Spend' },
  { value: 'limits', label: 'Limits and health' },
];
const SPANS = ['7', '30', '90', '365'].map((value) => ({ value, label: `Last ${value} days` }));
const SHOWN = [
  { value: '', label: MEASURES.cost.title },
  { value: 'tokens', label: MEASURES.tokens.title },
];

type Params = Route['params'];
const change = (params: Params, name: string) => (value: string) =>
  go(hrefOf('usage', null, { ...params, [name]: value }));

export function Usage({ route: { params } }: { route: Route }) {
  const isLimits = params.tab === 'limits';
  const tabs = (
    <Segmented
      label="Show"
      value={isLimits ? 'limits' : ''}
      options={TABS}
      onChange={change(params, 'tab')}
    />
  );
  const days = SPANS.find(({ value }) => value === params.days)?.value ?? '30';
  const repo = params.repo || undefined;
  const summary = useQuery('spend.summary', { days: Number(days), repo }, [
    'spend_totals',
    'wake_attempts',
    'watch.toml',
    'repos',
    'clock',
  ]);
  // A resident process reads the transcripts too, but there may be none.
  const reading = useQuery('spend.read', {}, ['clock']);

  const isTokens = params.show === 'tokens';
  const repos = [{ value: '', label: 'All repos' }, ...optionsOf(summary.data?.known_repos)];
  const filters = (
    <>
      <Spacer />
      <Select label="Repo" value={repo ?? ''} options={repos} onChange={change(params, 'repo')} />
      <Select label="Span" value={days} options={SPANS} onChange={change(params, 'days')} />
      <Segmented
        label="Measure"
        value={isTokens ? 'tokens' : ''}
        options={SHOWN}
        onChange={change(params, 'show')}
      />
    </>
  );
  return (
    <View
      title="Usage"
      tools={
        <>
          {tabs}
          {!isLimits && filters}
        </>
      }
    >
      <div className={styles.page}>
        {isLimits ? (
          <Scroll>
            <Headroom host={params.host} onHost={change(params, 'host')} />
          </Scroll>
        ) : (
          <Loaded query={summary} what="the spend">
            {(data) => (
              <Spending
                summary={data}
                reading={reading}
                measure={isTokens ? MEASURES.tokens : MEASURES.cost}
                repo={repo}
                onRepo={change(params, 'repo')}
              />
            )}
          </Loaded>
        )}
      </div>
    </View>
  );
}
