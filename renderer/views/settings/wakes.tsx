import { TABLES } from '../../host/changes.ts';
import { useQuery } from '../../host/use-query.ts';
import { Section } from '../../kit/layout.tsx';
import { Loaded } from '../../kit/states.tsx';
import { Limits } from './limits.tsx';
import { Permissions } from './permissions.tsx';

/** The settings of watch.toml. */
export function Wakes() {
  const query = useQuery('watch.settings', {}, TABLES.repos);
  return (
    <>
      <Section title="Wakes">
        <Loaded query={query} what="the limits">
          {(settings) => <Limits settings={settings} />}
        </Loaded>
      </Section>
      {query.data && (
        <Section title="Permissions of woken agents">
          <Permissions settings={query.data} />
        </Section>
      )}
    </>
  );
}
