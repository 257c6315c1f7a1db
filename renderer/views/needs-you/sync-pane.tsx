import type { SyncTrouble } from '../../../main/core/cluster/hosts/needs.ts';
import { Faint, Line, Pane, Scroll, Stack } from '../../kit/layout.tsx';
import { Link, Message } from '../../kit/marks.tsx';
import { HOSTS_HREF, SETTINGS_HREF, useCluster } from '../cluster/sync.ts';
import { SyncFacts } from '../cluster/sync-state.tsx';
import styles from './needs-you.module.css';

const WAITING =
  'Agents here keep working, and what they write waits. This clears itself once rows flow again.';
const REFUSED =
  'The rest of sync goes on. This clears itself once it is mended, or a day after the last one.';

export function SyncPane({ trouble: { why, headline, reason } }: { trouble: SyncTrouble }) {
  const { data: status } = useCluster();
  return (
    <Pane label="Sync" bar={<h2>{headline}</h2>}>
      <Scroll>
        <Stack>
          <p className={styles.cause}>
            <Message>{reason}</Message>
          </p>
          <Faint>{why === 'refused' ? REFUSED : WAITING}</Faint>
        </Stack>
        {status && <SyncFacts status={status} />}
        <Line>
          <Link href={HOSTS_HREF}>See the hosts</Link>·<Link href={SETTINGS_HREF}>Cluster settings</Link>
        </Line>
      </Scroll>
    </Pane>
  );
}
