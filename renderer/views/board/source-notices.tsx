import { CloudOff, Hourglass } from 'lucide-react';
import type { SourceState } from '../../../main/core/sources/cache.ts';
import { useNow } from '../../host/events.ts';
import { ageOf } from '../../kit/format.ts';
import { Notice } from '../../kit/states.tsx';
import styles from './board.module.css';

/** Says which sources the board may be wrong about, and why. */
export function SourceNotices({ sources }: { sources: readonly SourceState[] }) {
  useNow();
  const remote = [
    ...new Map(sources.filter(({ kind }) => kind !== 'local').map((one) => [one.slug, one])).values(),
  ];
  const unread = remote.filter(({ error, refreshed_at }) => !error && !refreshed_at).map(({ slug }) => slug);
  return (
    <div className={styles.notices}>
      {remote.map(({ slug, error, refreshed_at }) => (
        <Notice key={slug} edge tone="attention" icon={CloudOff}>
          {error && `${slug} is stale: ${lastRead(refreshed_at)}. ${error}`}
        </Notice>
      ))}
      <Notice edge tone="neutral" icon={Hourglass}>
        {unread.length > 0 ? `Not read yet, so cards may be missing: ${unread.join(', ')}.` : null}
      </Notice>
    </div>
  );
}

function lastRead(at: string | null): string {
  if (!at) return 'it has never been read in full';
  const age = ageOf(at, Date.now());
  return `its cards are as they were ${age === 'now' ? 'a moment' : age} ago`;
}
