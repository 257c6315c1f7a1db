import { useVirtualizer } from '@tanstack/react-virtual';
import {
  type ComponentProps,
  type DragEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useId,
  useRef,
  useState,
} from 'react';
import type { Card } from '../../../main/core/work/cards.ts';
import type { Column } from '../../../main/core/work/columns.ts';
import { focusPane } from '../../kit/focus.ts';
import { COLUMNS } from './columns.ts';
import styles from './lane.module.css';

interface LaneProps {
  column: Column;
  cards: readonly Card[];
  /** The selected card, in whichever column. */
  cursor: string | null;
  /** Whether a card's pane is open beside the columns. */
  isBeside: boolean;
  onOpen(card: Card): void;
  /** Given while a card from another column is being dragged. */
  onDrop: (() => void) | undefined;
  propsOf(card: Card): ComponentProps<'div'>;
  children(card: Card): ReactNode;
}

/** What a dragged card carries, and a dragged file or text does not. */
export const CARD_TYPE = 'application/x-legion-card';
const USUAL_HEIGHT = 96;

/** One column of the board, virtualised. */
export function Lane({ column, cards, cursor, isBeside, onOpen, onDrop, propsOf, children }: LaneProps) {
  const { title, tone, icon: Icon, holds } = COLUMNS[column];
  const prefix = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: cards.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => USUAL_HEIGHT,
    getItemKey: useCallback((index: number) => cards[index]?.id ?? index, [cards]),
    overscan: 2,
  });

  const index = cards.findIndex(({ id }) => id === cursor);
  const selected = cards[index];
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new selection scrolls; a refresh that moves the same one must not.
  useEffect(() => {
    if (!selected) return;
    virtual.scrollToIndex(index);
    scroller.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    // Enter then opens it, unless the operator is typing or at work in the card's pane.
    if (!document.activeElement?.closest('input, textarea, select, dialog, aside'))
      scroller.current?.focus({ preventScroll: true });
  }, [selected?.id, isBeside]);

  const [isOver, setOver] = useState(false);
  const accept = (event: DragEvent) => {
    if (!onDrop || !event.dataTransfer.types.includes(CARD_TYPE)) return;
    event.preventDefault();
    setOver(true);
  };
  return (
    <section
      className={styles.lane}
      aria-label={title}
      data-tone={tone}
      data-over={isOver && onDrop !== undefined}
      onDragEnter={accept}
      onDragOver={accept}
      onDragLeave={({ currentTarget, relatedTarget }) =>
        setOver(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))
      }
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        onDrop?.();
      }}
    >
      <header>
        <Icon />
        <h2>{title}</h2>
        <span>{cards.length.toLocaleString('en')}</span>
      </header>
      {cards.length === 0 && <p>{holds}</p>}
      <div
        ref={scroller}
        className={styles.cards}
        role="listbox"
        aria-label={title}
        aria-activedescendant={selected && prefix + index}
        tabIndex={cards.length > 0 ? 0 : -1}
        onKeyDown={({ key }) => {
          const card = selected ?? cards[0];
          if (key !== 'Enter' || !card) return;
          if (isBeside && selected) focusPane();
          else onOpen(card);
        }}
      >
        <div style={{ height: virtual.getTotalSize() }}>
          {virtual.getVirtualItems().map((slot) => {
            const card = cards[slot.index];
            if (!card) return null;
            return (
              <div
                key={slot.key}
                ref={virtual.measureElement}
                data-index={slot.index}
                style={{ top: slot.start }}
              >
                {/* biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the listbox holds the focus and the keys. */}
                <div
                  id={prefix + slot.index}
                  className={styles.card}
                  role="option"
                  aria-selected={slot.index === index}
                  aria-posinset={slot.index + 1}
                  aria-setsize={cards.length}
                  onClick={() => onOpen(card)}
                  {...propsOf(card)}
                >
                  {children(card)}
                </div>
              </div>
            );
          })}
        </div>
      </div>
    </section>
  );
}
