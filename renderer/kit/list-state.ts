import { useState } from 'react';

const PAGE = 100;
/** The most that an operation gives. */
export const MOST_ROWS = 10_000;

interface Page {
  settled: boolean;
  data: { more: boolean } | undefined;
}

/** A limit that grows a page at a time, and starts over when `scope` (the filters) changes. */
export function usePaging(scope: string, page = PAGE) {
  const [grown, setGrown] = useState({ scope, limit: page });
  const limit = grown.scope === scope ? grown.limit : page;
  return {
    limit,
    /** The way to the next page, when the one that was asked for has come and said that there is more. */
    next: (query: Page) =>
      query.settled && query.data?.more && limit < MOST_ROWS
        ? () => setGrown({ scope, limit: Math.min(limit + page, MOST_ROWS) })
        : undefined,
    /** Whether there is more, and no larger page to ask for. */
    isCut: (query: Page) => limit >= MOST_ROWS && query.settled && query.data?.more === true,
  };
}

/**
 * What a list's pane shows: the item that the address names, else the first one. That one is then held, so
 * that a new arrival does not replace what is being read. `first` is undefined until the scope has loaded.
 */
export function useSelection(named: string | null, first: string | null | undefined, scope: string) {
  const [held, setHeld] = useState<{ scope: string; id: string | null }>({ scope, id: null });
  const isDue = first !== undefined && (held.scope !== scope || (held.id === null && first !== null));
  if (isDue) setHeld({ scope, id: first });
  return named ?? (isDue ? first : held.id);
}
