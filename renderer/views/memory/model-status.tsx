import { useEffect } from 'react';
import { useQuery } from '../../host/use-query.ts';
import { plural } from '../../kit/format.ts';
import { Faint } from '../../kit/layout.tsx';

const LOOK_MS = 2000;

/** Says when search is, for now, by keyword only. Fetching and embedding are not in the change log, so it looks again. */
export function ModelStatus() {
  const { data, reload } = useQuery('memory.model', {}, ['reflections']);
  const text = !data
    ? null
    : data.fetching !== null
      ? `Fetching the embedding model: ${Math.round(data.fetching * 100)}%`
      : data.problem
        ? 'Keyword search only'
        : data.behind
          ? `${plural(data.pending, 'note')} still to embed`
          : null;
  const isWaiting = text !== null;
  useEffect(() => {
    if (!isWaiting) return;
    const timer = setInterval(reload, LOOK_MS);
    return () => clearInterval(timer);
  }, [isWaiting, reload]);
  return (
    text && (
      <span role="status" title={data?.problem ?? undefined}>
        <Faint>{text}</Faint>
      </span>
    )
  );
}
