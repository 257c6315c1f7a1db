import { useEffect, useState } from 'react';
import type { Need } from '../../../main/core/overview/needs-you.ts';
import { go, useRoute } from '../../host/location.ts';
import { hrefOf } from '../../host/route.ts';
import { useSelection } from '../../kit/list-state.ts';

/**
 * The items and the one that is open. The selection moves on only when the operator settles an item here:
 * one that goes for another reason leaves `selected` undefined, so no other takes its place under a click.
 */
export function useQueue(needs: readonly Need[] | undefined, named: string | null) {
  // These leave at once, without waiting for the next reading.
  const [settled, setSettled] = useState<readonly string[]>([]);
  const items = needs?.filter(({ id }) => !settled.includes(id)) ?? [];
  const find = (wanted: string | null) => items.find(({ id }) => id === wanted);

  // Once the queue has been seen empty, an address that names a past item must not hide the next arrival.
  const [outlived, setOutlived] = useState<string | null>(null);
  if (needs && items.length === 0 && outlived !== named) setOutlived(named);
  const wanted = named === outlived && !find(named) ? null : named;
  const open = useSelection(wanted, needs && (items[0]?.id ?? null), `${named} ${items.length === 0}`);
  const selected = find(open);

  // A held wake comes back under the same id, and a key in its terminal may not be the answer. So it is
  // never hidden: once the operator has acted on it, the selection moves on when a reading lacks it.
  const [actedOn, setActedOn] = useState<string | null>(null);
  const hasLeft = actedOn !== null && !find(actedOn);
  useEffect(() => {
    if (!hasLeft) return;
    setActedOn(null);
    if (open === actedOn) go(hrefOf('needs-you', items[0]?.id), 'replace');
  });

  function settle(id: string): void {
    if (find(id)?.kind === 'wake') {
      setActedOn(id);
      return;
    }
    setSettled((others) => [...others, id]);
    // The operator may have gone elsewhere while the store was busy.
    const now = useRoute.getState();
    if (!['', 'needs-you'].includes(now.view) || now.id !== named) return;
    const index = items.findIndex((item) => item.id === id);
    go(hrefOf('needs-you', (items[index + 1] ?? items[index - 1])?.id), 'replace');
  }

  return { items, selected, settle };
}
