import { archive } from '../../memory/curate.ts';
import { findReflection, IDENTITY, type Reflection } from '../../memory/reflection.ts';
import { liveRoots } from '../../memory/roots.ts';
import type { Core } from '../../operation/context.ts';
import { updateFact } from '../../store/facts.ts';
import { ledgerEntry } from './ledger.ts';
import type { Move } from './move.ts';

export type Root = Pick<Reflection, 'id' | 'repo' | 'parent_id' | 'created_at'>;

/** A repo that had several identity roots, where it may have one. */
export interface Settlement {
  repo: string;
  /** The one written here, or else the newest. */
  root: string;
  /** Those that now follow it. */
  linked: string[];
  /** Those that could not follow it without a change to another chain. */
  archived: string[];
}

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

  return [...Map.groupBy(roots, ({ repo }) => repo)].flatMap(([repo, all]) => {
    const newestFirst = all.toSorted((a, b) => b.created_at.localeCompare(a.created_at));
    const standing = newestFirst.find((root) => !isImported(root)) ?? (newestFirst[0] as Root);
    const others = newestFirst.filter((root) => root !== standing && isImported(root));
    const above = ancestorsOf(context, standing);
    const canFollow = ({ id, parent_id }: Root) => parent_id === null && !above.has(id);
    const idsOf = (follows: boolean) =>
      others.filter((one) => canFollow(one) === follows).map(({ id }) => id);
    return others.length > 0
      ? [{ repo, root: standing.id, linked: idsOf(true), archived: idsOf(false) }]
      : [];
  });
}

function ancestorsOf(core: Core, { parent_id }: Root): Set<string> {
  const ids = new Set(parent_id ? [parent_id] : []);
  for (const id of ids) ids.add(findReflection(core, id)?.parent_id ?? id);
  return ids;
}

export function settleIdentity(core: Core, { root, linked, archived }: Settlement): void {
  core.store.write(() => {
    for (const id of linked) updateFact(core, 'reflections', id, { parent_id: root });
    for (const reflection of archived.flatMap((id) => findReflection(core, id) ?? []))
      archive(core, reflection);
  });
}
