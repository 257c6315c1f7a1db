import type { Link } from '../../../main/core/memory/chain.ts';

export interface Indent {
  level: number;
  /** Whether it is one of several that follow the same link. */
  forks: boolean;
}

/** Only a fork indents, so that a long straight chain does not walk off the pane. Parents come first. */
export function indentsOf(links: readonly Pick<Link, 'id' | 'parent_id'>[]): Indent[] {
  const followers = Map.groupBy(links, (link) => link.parent_id);
  const levels = new Map<string | null, number>();
  return links.map(({ id, parent_id }) => {
    const forks = (followers.get(parent_id)?.length ?? 0) > 1;
    const level = (levels.get(parent_id) ?? 0) + Number(forks);
    levels.set(id, level);
    return { level, forks };
  });
}
