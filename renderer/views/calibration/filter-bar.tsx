import { go } from '../../host/location.ts';
import { useQuery } from '../../host/use-query.ts';
import { Filter } from '../../kit/controls.tsx';
import { FilterRow } from '../../kit/layout.tsx';
import { FILTERS, hrefAt, type Place } from './place.ts';
import { BASIS_NAMES } from './words.ts';

const CHOICES = {
  surface: { label: 'Surface', all: 'All surfaces' },
  model: { label: 'Model', all: 'All models' },
  repo: { label: 'Repo', all: 'All repos' },
  agent: { label: 'Agent', all: 'All agents' },
  basis: { label: 'Confidence', all: 'Claims and verdicts' },
  word: { label: 'Witness', all: 'Any witness' },
};

const NAMES: Record<string, Record<string, string>> = {
  basis: BASIS_NAMES,
  word: { others: 'Events and others', own: "The agent's own word" },
};

export function FilterBar({ place }: { place: Place }) {
  const { data } = useQuery('uncertainty.facets', {}, ['predictions']);
  const values = { ...data, word: ['others', 'own'] };
  return (
    <FilterRow>
      {FILTERS.map((name) => (
        <Filter
          key={name}
          {...CHOICES[name]}
          value={place[name]}
          options={(values[name] ?? []).map((value) => ({ value, label: NAMES[name]?.[value] ?? value }))}
          onChange={(value) => go(hrefAt({ ...place, before: undefined, [name]: value }))}
        />
      ))}
    </FilterRow>
  );
}
