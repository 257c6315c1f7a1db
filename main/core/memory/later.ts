import type { Core } from '../operation/context.ts';
import { preview } from '../platform/text.ts';
import type { Reflection } from './reflection.ts';
import { card } from './tiers.ts';

/** The newest live note that follows another, directly or not. It may correct it. */
export interface LaterLink {
  id: string;
  repo: string;
  card: string;
  /** How many such notes there are. */
  count: number;
}

const MOST_FOLLOWED = 1000;

export function laterLink({ store }: Core, { id }: Pick<Reflection, 'id'>): LaterLink | null {
  // Most notes have none, and this statement is much cheaper to prepare.
  if (!store.number('SELECT 1 FROM reflections WHERE parent_id = @id LIMIT 1', { id })) return null;
  const newest = store.get<Omit<LaterLink, 'card'> & { text: string }>(
    `WITH RECURSIVE later(id) AS (
       SELECT @id UNION SELECT r.id FROM reflections r JOIN later ON r.parent_id = later.id LIMIT ${MOST_FOLLOWED})
     SELECT id, repo, substr(text, 1, 1000) AS text, count(*) OVER () AS count FROM reflections
     WHERE id IN later AND id != @id AND archived_at IS NULL ORDER BY created_at DESC, seq DESC LIMIT 1`,
    { id },
  );
  return newest
    ? { id: newest.id, repo: newest.repo, card: preview(card(newest.text), 200), count: newest.count }
    : null;
}

export function laterMarker({ id, card, count }: LaterLink): string {
  const which = count > 1 ? `the last of ${count} later notes in its chain` : 'a later note in its chain';
  return `  ↳ ${which} may correct it: ${card} (id: ${id})`;
}
