import type { Phase } from '../../../main/core/cluster/hosts/phase.ts';
import type { ClusterStatus } from '../../../main/core/cluster/hosts/status.ts';
import { TABLES } from '../../host/changes.ts';
import { hrefOf } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import type { Tone } from '../../kit/marks.tsx';
import { settingsHref } from '../../kit/settings-sections.ts';

export const HOSTS_HREF = hrefOf('team', null, { tab: 'hosts' });
export const SETTINGS_HREF = settingsHref('cluster');

export const PHASE_TONES: Record<Phase, Tone> = {
  off: 'neutral',
  broken: 'danger',
  stopped: 'attention',
  connecting: 'accent',
  'cut-off': 'danger',
  stalled: 'danger',
  'catching-up': 'accent',
  refusing: 'attention',
  'in-sync': 'good',
};

export const useCluster = () => useQuery('cluster.status', {}, [...TABLES.cluster, 'host']);

/** A machine that works alone is shown nothing of hosts. */
export const isShared = ({ enabled, peers }: ClusterStatus) => enabled || peers.length > 0;
