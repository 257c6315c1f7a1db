import type { Context, Core } from '../operation/context.ts';
import { findReflection, type Reflection, requireReflection, selectReflections } from './reflection.ts';
import type { IdInput } from './schemas.ts';

export interface Link extends Reflection {
  /** Steps from the root. */
  depth: number;
}

/** The whole tree that a reflection is in, root first, each link followed by those that follow it. */
export function chain(context: Context, { id }: IdInput): Link[] {
  return treeFrom(context, rootOf(context, requireReflection(context, id)));
}

function rootOf(core: Core, start: Reflection): Reflection {
  // Legion writes no cycles, but a store edited by hand may have one.
  const seen = new Set([start.id]);
  let link = start;
  for (;;) {
    const parent = link.parent_id && !seen.has(link.parent_id) && findReflection(core, link.parent_id);
    if (!parent) return link;
    seen.add(parent.id);
    link = parent;
  }
}

export function treeFrom(core: Core, root: Reflection): Link[] {
  const links: Link[] = [];
  const stack = [{ ...root, depth: 0 }];
  for (let link = stack.pop(); link; link = stack.pop()) {
    links.push(link);
    const children = selectReflections(
      core,
      'WHERE r.parent_id = @id AND r.id != @root ORDER BY r.seq DESC',
      {
        id: link.id,
        root: root.id,
      },
    );
    for (const child of children) stack.push({ ...child, depth: link.depth + 1 });
  }
  return links;
}
