import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useEffect, useId, useLayoutEffect, useRef } from 'react';
import { go } from '../host/location.ts';
import { Cut } from './cut.tsx';
import { focusPane } from './focus.ts';
import { useKeys } from './keys.ts';
import styles from './list.module.css';
import type { Tone } from './marks.tsx';
import { type Placed, shiftOf } from './scroll-anchor.ts';

export interface Group {
  title: string;
  tone?: Tone;
}

interface ListProps<Item extends { id: string }> {
  label: string;
  items: readonly Item[];
  selected: string | null;
  /** The address at which an item is selected. */
  hrefOf(item: Item): string;
  rowHeight: number;
  /** Neighbours with the same title get one heading. */
  groupOf?(item: Item): Group | null;
  /** Called near the end, when there is another page. */
  onMore?: (() => void) | undefined;
  /** Said under a list that has stopped growing short of its end: how to get to the rest. */
  rest?: string | false;
  children(item: Item): ReactNode;
}

const HEADING_HEIGHT = 28;
const PAGE_AHEAD = 20;

/** The view's list: virtualised, walked with j, k and the arrows, and still under the eye when rows arrive above. */
export function List<Item extends { id: string }>(props: ListProps<Item>) {
  const { label, items, selected, hrefOf, rowHeight, groupOf, onMore, rest, children } = props;
  const prefix = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const headingOf = (index: number) => {
    const [before, group] = [items[index - 1], items[index]].map((item) => item && groupOf?.(item));
    return group?.title === before?.title ? null : group;
  };
  const virtual = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => rowHeight + (headingOf(index) ? HEADING_HEIGHT : 0),
    getItemKey: useCallback((index: number) => items[index]?.id ?? index, [items]),
    overscan: 6,
  });
  const slots = virtual.getVirtualItems();

  const shown = useRef<{ items: readonly Item[]; inSight: Placed[] }>({ items, inSight: [] });
  useLayoutEffect(() => {
    if (shown.current.items !== items && scroller.current?.scrollTop) {
      const placed = items.map(({ id }, at) => ({ id, top: virtual.measurementsCache[at]?.start ?? 0 }));
      scroller.current.scrollTop += shiftOf(shown.current.inSight, placed);
    }
    shown.current = { items, inSight: slots.map(({ key, start }) => ({ id: String(key), top: start })) };
  });

  const index = items.findIndex((item) => item.id === selected);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new selection scrolls; a refresh that moves the same one must not.
  useEffect(() => {
    if (index >= 0) virtual.scrollToIndex(index);
  }, [selected]);

  const nearEnd = (slots.at(-1)?.index ?? 0) >= items.length - PAGE_AHEAD;
  useEffect(() => {
    if (nearEnd) onMore?.();
  }, [nearEnd, onMore]);

  // What is resolved or archived leaves the list but stays selected, and the walk goes on from where it was.
  const lastPlace = useRef({ selected, index });
  useLayoutEffect(() => {
    if (index >= 0 || lastPlace.current.selected !== selected) lastPlace.current = { selected, index };
  });
  const step = (by: 1 | -1) => () => {
    const gap = lastPlace.current.index;
    const beside = Math.min(Math.max(by > 0 ? gap : gap - 1, 0), items.length - 1);
    const next = items[index < 0 ? beside : index + by];
    if (next) go(hrefOf(next), 'replace');
  };
  const jump = (to: () => number) => () => {
    const next = items[Math.min(Math.max(to(), 0), items.length - 1)];
    if (next) go(hrefOf(next), 'replace');
  };
  const page = () => Math.max(1, Math.floor((scroller.current?.clientHeight ?? 0) / rowHeight) - 1);
  useKeys({
    ...{ j: step(1), k: step(-1), ArrowDown: step(1), ArrowUp: step(-1) },
    ...{ PageDown: jump(() => index + page()), PageUp: jump(() => index - page()) },
    ...{ Home: jump(() => 0), End: jump(() => items.length) },
    Enter: focusPane,
  });

  const rows = (
    <div
      ref={scroller}
      className={styles.list}
      role="listbox"
      aria-label={label}
      aria-activedescendant={index < 0 ? undefined : prefix + index}
      tabIndex={0}
    >
      <div className={styles.rows} style={{ height: virtual.getTotalSize() }}>
        {slots.map((slot) => {
          const item = items[slot.index];
          const heading = headingOf(slot.index);
          if (!item) return null;
          return (
            <div key={slot.key} className={styles.slot} style={{ top: slot.start }}>
              {heading && (
                <div
                  className={styles.group}
                  style={{ height: HEADING_HEIGHT }}
                  data-tone={heading.tone}
                  aria-hidden
                >
                  {heading.title}
                </div>
              )}
              {/* biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the listbox holds the focus and the keys. */}
              <div
                id={prefix + slot.index}
                className={styles.row}
                style={{ height: rowHeight }}
                role="option"
                aria-selected={slot.index === index}
                aria-posinset={slot.index + 1}
                aria-setsize={onMore ? -1 : items.length}
                onClick={() => go(hrefOf(item))}
              >
                {children(item)}
              </div>
            </div>
          );
        })}
      </div>
    </div>
  );
  return (
    <>
      {rows}
      {rest && <Cut>{rest}</Cut>}
    </>
  );
}
