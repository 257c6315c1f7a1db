import { useMemo, useState } from 'react';
import type { SourceState } from '../../../main/core/sources/cache.ts';
import type { Card } from '../../../main/core/work/cards.ts';
import { go } from '../../host/location.ts';
import { useKeys } from '../../kit/keys.ts';
import styles from './board.module.css';
import { CardFace } from './card-face.tsx';
import { type Direction, neighbour } from './cards.ts';
import { COLUMN_ORDER } from './columns.ts';
import { CARD_TYPE, Lane } from './lane.tsx';
import type { Moves } from './moves.tsx';

interface KanbanProps {
  cards: readonly Card[];
  sources: readonly SourceState[];
  /** The card whose pane is open. */
  opened: string | null;
  hrefTo(card: string): string;
  moves: Moves;
}

/** The six columns, with the keyboard's place on them and the card that is being dragged. */
export function Kanban({ cards, sources, opened, hrefTo, moves }: KanbanProps) {
  const lanes = useMemo(
    () => COLUMN_ORDER.map((name) => cards.filter(({ column }) => column === name)),
    [cards],
  );
  const stale = new Set(sources.filter(({ error }) => error).map(({ repo }) => repo));
  const [cursor, setCursor] = useState(opened);
  if (opened && opened !== cursor) setCursor(opened);
  const [draggedId, setDraggedId] = useState<string | null>(null);
  const [current, dragged] = [cursor, draggedId].map((wanted) => cards.find(({ id }) => id === wanted));

  const step = (direction: Direction) => () => {
    const next = neighbour(lanes, cursor, direction);
    if (!next) return;
    setCursor(next.id);
    if (opened) go(hrefTo(next.id), 'replace');
  };
  useKeys({
    ...{ j: step('down'), k: step('up'), h: step('left'), l: step('right') },
    ...{ ArrowDown: step('down'), ArrowUp: step('up'), ArrowLeft: step('left'), ArrowRight: step('right') },
    ...(current && !opened && { m: () => moves.choose(current) }),
  });

  return (
    <div className={styles.kanban}>
      {COLUMN_ORDER.map((column, index) => (
        <Lane
          key={column}
          column={column}
          cards={lanes[index] ?? []}
          cursor={cursor}
          isBeside={opened !== null}
          onOpen={({ id }) => go(hrefTo(id))}
          onDrop={
            dragged && dragged.column !== column
              ? () => {
                  setDraggedId(null);
                  moves.move(dragged, column);
                }
              : undefined
          }
          propsOf={(card) => ({
            draggable: !moves.pending.includes(card.id),
            'aria-busy': moves.pending.includes(card.id),
            onDragStart({ dataTransfer }) {
              dataTransfer.setData(CARD_TYPE, card.id);
              dataTransfer.effectAllowed = 'move';
              setDraggedId(card.id);
            },
            onDragEnd: () => setDraggedId(null),
            onContextMenu(event) {
              event.preventDefault();
              moves.choose(card);
            },
          })}
        >
          {(card) => <CardFace card={card} isStale={card.kind === 'issue' && stale.has(card.repo)} />}
        </Lane>
      ))}
    </div>
  );
}
