import type { Filters } from '../../../main/core/audit/schemas.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Filter, Input, optionsOf, SearchBox } from '../../kit/controls.tsx';
import { FilterRow } from '../../kit/layout.tsx';
import { nameOf } from '../../kit/names.ts';
import styles from './audit.module.css';
import { actorName, OUTCOMES } from './rows.ts';

export const EXCEPTIONS = 'override,rejected';

const PARAMS = ['target', 'repo', 'actor', 'action', 'outcome', 'since', 'until'] as const;

/** The filters in an address, which are named as the operation names them. */
export function filtersOf(params: Route['params']): Filters {
  return Object.fromEntries(PARAMS.flatMap((name) => (params[name]?.trim() ? [[name, params[name]]] : [])));
}

export function refilter(filters: Filters, changed: Filters, history?: 'replace'): void {
  go(hrefOf('audit', null, { ...filters, ...changed }), history);
}

export function FilterBar({ filters }: { filters: Filters }) {
  const { data } = useQuery('audit.facets', {}, ['audit_log']);
  const actors = data?.actors.map((value) => ({ value, label: nameOf(actorName(value)) })) ?? [];
  const outcomes = [
    { value: EXCEPTIONS, label: 'Override or refused' },
    ...[...OUTCOMES].map(([value, { says }]) => ({ value, label: says })),
  ];
  const choices = [
    { name: 'repo', label: 'Repo', all: 'All repos', options: optionsOf(data?.repos) },
    { name: 'actor', label: 'Who', all: 'Anyone', options: actors },
    { name: 'action', label: 'Action', all: 'All actions', options: optionsOf(data?.actions) },
    { name: 'outcome', label: 'Outcome', all: 'Any outcome', options: outcomes },
  ] as const;
  const day = (name: 'since' | 'until', label: string) => (
    <Input
      type="date"
      aria-label={label}
      value={filters[name] ?? ''}
      onChange={(event) => refilter(filters, { [name]: event.target.value }, 'replace')}
    />
  );
  return (
    <FilterRow>
      <SearchBox
        label="Issue number or id"
        value={filters.target ?? ''}
        onChange={(target) => refilter(filters, { target }, 'replace')}
      />
      {choices.map(({ name, ...choice }) => (
        <Filter
          key={name}
          {...choice}
          value={filters[name]}
          onChange={(value) => refilter(filters, { [name]: value })}
        />
      ))}
      <span className={styles.days}>
        {day('since', 'From')} to {day('until', 'To')}
      </span>
    </FilterRow>
  );
}
