import { IDENTITY, type Reflection, selectReflections } from '../../memory/reflection.ts';
import { liveRoots } from '../../memory/roots.ts';
import { indexReflection, unindexReflection } from '../../memory/search-index.ts';
import { stamp } from '../../platform/clock.ts';
import type { Row } from '../format/tables.ts';
import type { Merging } from './rows.ts';

/** The same order in every store, so that each picks the same root by itself. */
const newestFirst = (a: Reflection, b: Reflection) => (a.created_at + a.id < b.created_at + b.id ? 1 : -1);

/** Whether a merge archived this identity reflection. A user's archiving is an edit, and moves `updated_at`. */
export const isSetAside = ({ domain, archived_at, updated_at }: Row) =>
  domain === IDENTITY && String(archived_at ?? '') > String(updated_at ?? '');

/** Archives it here only. Its clock stays, or this would travel back and outrank what a user did there. */
export function setAside(merging: Merging, reflection: Reflection): void {
  if (!reflection.archived_at) shelve(merging, reflection, stamp(merging.context.clock()));
}

/** Moves no clock. `key` is what the change log is told. */
export function shelve(
  { tx }: Pick<Merging, 'tx'>,
  reflection: Reflection,
  archived_at: string | null,
  key = reflection.id,
): void {
  tx.run('UPDATE reflections SET archived_at = @archived_at WHERE id = @id', {
    id: reflection.id,
    archived_at,
  });
  tx.changed('reflections', key);
  unindexReflection(tx, reflection);
  indexReflection(tx, { ...reflection, archived_at });
}

/** Leaves each repo that an import touches with one identity root. */
export class IdentityMerge {
  /** For each repo, the input's live identity reflections, and whether each was a plain line. */
  readonly #live = new Map<string, Map<string, boolean>>();
  /** Repos whose root was live here until another store's merge said otherwise. */
  readonly #unseated = new Set<string>();

  note({ id, repo, domain, archived_at }: Row, isPlain: boolean): void {
    if (domain !== IDENTITY || archived_at) return;
    const ids = this.#live.get(String(repo)) ?? new Map<string, boolean>();
    this.#live.set(String(repo), ids.set(String(id), isPlain));
  }

  noteReplaced(ours: Row, theirs: Row): void {
    if (!ours.archived_at && isSetAside(theirs)) this.#unseated.add(String(theirs.repo));
  }

  settle(merging: Merging): void {
    for (const [repo, imported] of this.#live) keepOne(merging, repo, imported);
    for (const repo of this.#unseated) keepSome(merging, repo);
  }
}

function keepOne(merging: Merging, repo: string, imported: ReadonlyMap<string, boolean>): void {
  const roots = liveRoots(merging.context, repo, IDENTITY).sort((a, b) => a.seq - b.seq);
  const plain = roots.filter(({ id }) => imported.get(id));
  const clocked = roots.filter((root) => !plain.includes(root)).sort(newestFirst);
  // A plain line never replaces what is here.
  const kept = clocked[0] ?? plain[0];
  // Two roots that one store had side by side are its own affair.
  const isContest = new Set(clocked.map(({ id }) => imported.has(id))).size > 1;
  for (const rival of isContest ? roots : plain) {
    if (rival === kept) continue;
    setAside(merging, rival);
    merging.clash(
      `${repo} has the identity ${kept?.id}, so ${imported.has(rival.id) ? 'the imported' : 'our earlier'} ${rival.id} was archived. To swap them, run \`legion forget --id ${kept?.id} --persist\` and \`legion restore --id ${rival.id}\`.`,
    );
  }
}

/** Two stores may each have set the other's root aside, and no user asked for a repo without one. */
function keepSome(merging: Merging, repo: string): void {
  const { context } = merging;
  if (liveRoots(context, repo, IDENTITY, 1).length > 0) return;
  const [root] = selectReflections(
    context,
    `WHERE r.repo = @repo AND r.domain = @IDENTITY AND r.archived_at > coalesce(r.updated_at, '')`,
    { repo, IDENTITY },
  ).sort(newestFirst);
  if (!root) return;
  shelve(merging, root, null);
  merging.clash(`${repo} would have been left with no identity, so ${root.id} is its root.`);
}
