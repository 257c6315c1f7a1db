import type { Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { findReflection, IDENTITY, type Reflection, selectReflections } from './reflection.ts';

/** The SQL test, over `r`, for a root: it follows no reflection of its repo and domain. */
export const IS_ROOT =
  'NOT EXISTS (SELECT 1 FROM reflections p WHERE p.id = r.parent_id AND p.domain = r.domain AND p.repo = r.repo)';

/** A repo's live roots in a domain, newest first. */
export function liveRoots(core: Core, repo: string, domain: string, limit = -1): Reflection[] {
  return selectReflections(
    core,
    `WHERE r.domain = @domain AND r.repo = @repo AND r.archived_at IS NULL AND ${IS_ROOT}
     ORDER BY r.created_at DESC, r.seq DESC LIMIT @limit`,
    { repo, domain, limit },
  );
}

/** The SQL test, over `r`, for an identity root that is archived only because another machine's is later. */
export const IS_DISPLACED = '(r.id, r.archived_at) IN (SELECT id, archived_at FROM displaced_roots)';

/** The link that takes a deleted identity root's place, or each of its `children` would become a root. */
export function heirOf(
  core: Core,
  deleted: Reflection,
  children: readonly Reflection[],
): Reflection | undefined {
  const isIdentity = (note: Reflection | undefined) =>
    note?.domain === IDENTITY && note.repo === deleted.repo;
  const parent = deleted.parent_id ? findReflection(core, deleted.parent_id) : undefined;
  if (!isIdentity(deleted) || isIdentity(parent)) return undefined;
  const links = children.filter(isIdentity);
  return links.find(({ archived_at }) => !archived_at) ?? links[0];
}

/**
 * Runs a write and rolls it back if it gave the repo another identity root. This is a check and not a
 * constraint, because two machines may each have written a root before they meet.
 */
export function keepingOneIdentity<Result>(core: Core, repo: string, write: () => Result): Result {
  return core.store.write(() => {
    const before = liveRoots(core, repo, IDENTITY);
    const result = write();
    if (liveRoots(core, repo, IDENTITY).length <= Math.max(before.length, 1)) return result;
    const id = before[0]?.id ?? '<id>';
    throw new LegionError(
      'Refused',
      `${repo} already has an identity root (${id}), and a repo has only one. Add to it with --follows ${id}, replace it with \`legion whoami --generate\`, or retire it first with \`legion forget --id ${id} --persist\`.`,
    );
  });
}
