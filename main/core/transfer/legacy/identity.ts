import { archive } from '../../memory/curate.ts';
import { findReflection, IDENTITY, type Reflection } from '../../memory/reflection.ts';
import { liveRoots } from '../../memory/roots.ts';
import type { Core } from '../../operation/context.ts';
import { ledgerEntry } from './ledger.ts';
import type { Move } from './move.ts';

type Root = Pick<Reflection, 'id' | 'repo' | 'created_at'>;

/** A repo whose identity roots were several, or whose root has gone from the source. */
export interface Settlement {
  repo: string;
  /** The one written here, or else the newest. Null when the source has none left. */
  root: string | null;
  archived: string[];
}

/** A root is archived for having gone only once, so that restoring it here holds. */
const retirementOf = (core: Core, id: string) => ledgerEntry<true>(core, 'retired-roots', id);

/** In a dry run, the roots that would come in are still only in `move`. */
export function planIdentities(move: Move): Settlement[] {
  const { context } = move;
  const repos = context.store.column<string>(
    'SELECT DISTINCT repo FROM reflections WHERE domain = @IDENTITY',
    {
      IDENTITY,
    },
  );
  const coming = [...move.identities.values()].filter(({ id, repo, parent_id, archived_at }) => {
    const parent = move.identities.get(parent_id ?? '') ?? findReflection(context, parent_id ?? '');
    const isLink = parent?.repo === repo && parent.domain === IDENTITY;
    return !archived_at && !isLink && !findReflection(context, id);
  });
  const roots: Root[] = [...repos.flatMap((repo) => liveRoots(context, repo, IDENTITY)), ...coming];
  const isImported = ({ id }: Root) =>
    move.identities.has(id) || ledgerEntry(context, 'reflections', id).seen !== undefined;
  // A source that shares no row with earlier runs is another database, and says nothing of their roots.
  const isGone = (root: Root) =>
    move.remaining.size > 0 &&
    isImported(root) &&
    !move.identities.has(root.id) &&
    !move.remaining.has(root.id) &&
    !retirementOf(context, root.id).seen;

  return [...Map.groupBy(roots, ({ repo }) => repo)].flatMap(([repo, all]) => {
    const newestFirst = all.toSorted((a, b) => b.created_at.localeCompare(a.created_at));
    const standing =
      newestFirst.find((root) => !isImported(root)) ?? newestFirst.find((root) => !isGone(root));
    const archived = newestFirst.filter((root) => root !== standing && isImported(root)).map(({ id }) => id);
    return archived.length > 0 ? [{ repo, root: standing?.id ?? null, archived }] : [];
  });
}

export function settleIdentity(core: Core, { archived }: Settlement): void {
  core.store.write((tx) => {
    for (const reflection of archived.flatMap((id) => findReflection(core, id) ?? [])) {
      archive(core, reflection);
      retirementOf(core, reflection.id).note(tx, true);
    }
  });
}
