import { ShieldCheck, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Verification } from '../../../main/core/audit/verify.ts';
import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { hrefOf, type Route } from '../../host/route.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button, Segmented } from '../../kit/controls.tsx';
import { Spacer, View } from '../../kit/layout.tsx';
import { ChainReport } from './chain-report.tsx';
import { Conflicts } from './conflicts.tsx';
import { ExportButton } from './export-button.tsx';
import { EXCEPTIONS, filtersOf, refilter } from './filters.tsx';
import { Gates } from './gates.tsx';
import { Log } from './log.tsx';

const TABS = [
  { value: 'log', label: 'Log' },
  { value: 'gates', label: 'Gates' },
  { value: 'conflicts', label: 'Conflicts' },
];

export function Audit({ route }: { route: Route }) {
  const tab = TABS.find(({ value }) => value === route.params.tab)?.value ?? 'log';
  // One machine alone never has any.
  const { data: conflicts = [] } = useQuery('cluster.conflicts', { limit: 1 }, TABLES.conflicts);
  const filters = filtersOf(route.params);
  const verifying = useAction();
  const [verification, setVerification] = useState<Verification | null>(null);
  async function verify() {
    setVerification(null);
    setVerification((await verifying.run('audit.verify', {}))?.value ?? null);
  }

  const onlyExceptions = filters.outcome === EXCEPTIONS;
  const logTools = (
    <>
      <Button
        look="quiet"
        icon={TriangleAlert}
        shortcut="o"
        aria-pressed={onlyExceptions}
        onClick={() => refilter(filters, { outcome: onlyExceptions ? '' : EXCEPTIONS })}
      >
        Overrides and refusals
      </Button>
      <Spacer />
      <Button icon={ShieldCheck} shortcut="v" aria-disabled={verifying.busy} onClick={verify}>
        Verify the chain
      </Button>
      <ExportButton filters={filters} />
    </>
  );
  const tools = (
    <>
      <Segmented
        label="Show"
        value={tab}
        options={TABS.filter(({ value }) => value !== 'conflicts' || value === tab || conflicts.length > 0)}
        onChange={(to) => go(hrefOf('audit', null, { tab: to }))}
      />
      {tab === 'log' && logTools}
    </>
  );
  const report = verification && (
    <ChainReport verification={verification} onClose={() => setVerification(null)} />
  );
  return (
    <View title="Audit" tools={tools}>
      {tab === 'log' && <Log route={route} report={report} />}
      {tab === 'gates' && <Gates route={route} />}
      {tab === 'conflicts' && <Conflicts />}
    </View>
  );
}
