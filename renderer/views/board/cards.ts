import type { Card } from '../../../main/core/work/cards.ts';
import type { Column } from '../../../main/core/work/columns.ts';

/** The cards that have every word of `text` in their name, title, agent or labels. `deferred` counts as a label. */
export function matching(cards: readonly Card[], text: string): readonly Card[] {
  const fold = (words: string) => words.normalize('NFC').toLowerCase();
  const words = fold(text).split(/\s+/).filter(Boolean);
  if (words.length === 0) return cards;
  return cards.filter((card) => {
    const own = card.kind === 'issue' ? [card.id, ...card.labels] : ['task', card.repo, card.from];
    const all = fold([...own, card.title, card.agent, card.deferral && 'deferred'].join('\n'));
    return words.every((word) => all.includes(word));
  });
}

export type Direction = 'up' | 'down' | 'left' | 'right';

/** The card beside `id`, passing over empty columns. With no such card on the board, the first one. */
export function neighbour<Item extends { id: string }>(
  columns: readonly (readonly Item[])[],
  id: string | null,
  direction: Direction,
): Item | undefined {
  const filled = columns.filter((cards) => cards.length > 0);
  const across = filled.findIndex((cards) => cards.some((card) => card.id === id));
  const own = filled[across];
  if (!own) return filled[0]?.[0];
  const down = own.findIndex((card) => card.id === id);
  if (direction === 'up' || direction === 'down') return own[down + (direction === 'up' ? -1 : 1)];
  const beside = filled[across + (direction === 'left' ? -1 : 1)];
  return beside?.[Math.min(down, beside.length - 1)];
}

/** What the operator has to say before a move can be tried. A move that is sure to be refused asks nothing. */
export function questionOf(
  { kind, column }: Pick<Card, 'kind' | 'column'>,
  to: Column,
): 'reason' | 'agent' | null {
  if (to === 'blocked') return column === (kind === 'issue' ? 'needs-you' : 'done') ? null : 'reason';
  const isUntaken = kind === 'issue' && (column === 'open' || column === 'done');
  return to === 'in-progress' && isUntaken ? 'agent' : null;
}

export const labelOf = (card: Card) => (card.kind === 'issue' ? card.id : 'the task');
