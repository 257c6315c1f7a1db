import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { hrefOf } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Segmented } from '../../kit/controls.tsx';

const TABS = [
  { value: 'log', label: 'Log' },
  { value: 'gates', label: 'Gates' },
  { value: 'conflicts', label: 'Conflicts' },
] as const;

export function Tabs({ tab }: { tab: (typeof TABS)[number]['value'] }) {
  // One machine alone never has any.
  const { data: conflicts = [] } = useQuery('cluster.conflicts', { limit: 1 }, TABLES.conflicts);
  return (
    <Segmented
      label="Show"
      value={tab}
      options={TABS.filter(({ value }) => value !== 'conflicts' || value === tab || conflicts.length > 0)}
      onChange={(value) => go(hrefOf('audit', null, { tab: value }))}
    />
  );
}
