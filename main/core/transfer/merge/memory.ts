import { registerRepo, storedName } from '../../agents/checkouts.ts';
import { archive } from '../../memory/curate.ts';
import { IDENTITY } from '../../memory/reflection.ts';
import { liveRoots } from '../../memory/roots.ts';
import { indexedTerms, indexReflection, unindexReflection } from '../../memory/search-index.ts';
import { splitList } from '../../platform/text.ts';
import type { Provenance } from '../../store/facts.ts';
import type { Plain } from '../format/plain.ts';
import type { Row } from '../format/tables.ts';
import type { Outcome } from '../report.ts';
import { findRow, insertRow, type Merging, mergeRow } from './rows.ts';

export const termsOf = ({ text, tags }: Row) =>
  indexedTerms({ text: String(text), tags: splitList(String(tags)) });

/** Lets the index gather a whole batch before it writes. By default it writes each 1 MB, and then has more to merge. */
export function widenIndexBuffer({ tx }: Merging): void {
  tx.run(`INSERT INTO reflection_index (reflection_index, rank) VALUES ('hashsize', ${16 * 2 ** 20})`);
}

/** Brings in reflections, and remembers of them what later steps need. */
export class MemoryMerge {
  /** The input's posts, in its order. */
  readonly postIds: string[] = [];
  /** For each repo, its identity reflections in the input, and whether each was a plain line. */
  readonly #identities = new Map<string, Map<string, boolean>>();
  readonly #spellings = new Map<string, string>();

  row(merging: Merging, row: Row, post: Row | undefined, terms: string): Outcome {
    const { outcome, ours } = mergeRow(merging, 'reflections', row);
    if (post) this.postIds.push(String(row.id));
    this.#noteIdentity(row, false);
    if (outcome !== 'added' && outcome !== 'updated') return outcome;
    const seq = merging.context.store.number('SELECT seq FROM reflections WHERE id = @id', row);
    if (ours) unindexReflection(merging.tx, { seq, text: String(ours.text) });
    this.#spell(merging, String(row.repo));
    this.#settle(merging, seq, row, terms);
    if (post) {
      merging.tx.run('DELETE FROM posts WHERE seq = @seq', { seq });
      insertRow(merging, 'posts', { seq, ...post });
    }
    return outcome;
  }

  /** A plain line has no clock, so it never replaces what is here. */
  plain(merging: Merging, plain: Plain, { origin, hlc, created_at }: Provenance, terms: string): Outcome {
    if (merging.isDeleted('reflections', plain.id)) return 'deleted';
    const ours = findRow(merging, 'reflections', plain);
    const repo = ours
      ? (storedName(merging.context, plain.repo) ?? plain.repo)
      : this.#spell(merging, plain.repo);
    this.#noteIdentity({ ...plain, repo }, true);
    if (ours) {
      if (ours.text === plain.text && ours.repo === repo) return 'same';
      merging.clash(`reflections ${plain.id}: that id is taken by another text or repo, which was kept.`);
      return 'kept';
    }
    const row = { ...plain, repo, origin, hlc, audience: 'self', created_at: plain.created_at ?? created_at };
    this.#settle(merging, insertRow(merging, 'reflections', row), row, terms);
    return 'added';
  }

  /** A repo has one identity. The one that was here stays, and a rival is archived, from where it can be restored. */
  keepOneIdentity(merging: Merging): void {
    for (const [repo, imported] of this.#identities) {
      const roots = liveRoots(merging.context, repo, IDENTITY).sort((a, b) => a.seq - b.seq);
      const native = roots.find(({ id }) => !imported.has(id));
      const kept = native ?? roots[0];
      // Two roots that an export had side by side are its own affair.
      const rivals = roots.filter(
        ({ id }) => id !== kept?.id && (native ? imported.has(id) : imported.get(id)),
      );
      for (const rival of rivals) {
        archive(merging.context, rival);
        merging.clash(
          `${repo} has the identity ${kept?.id}, so the imported ${rival.id} was archived. To swap them, run \`legion forget --id ${kept?.id} --persist\` and \`legion restore --id ${rival.id}\`.`,
        );
      }
    }
  }

  #settle({ tx, context }: Merging, seq: number, row: Row, terms: string): void {
    const archived_at = row.archived_at == null ? null : String(row.archived_at);
    indexReflection(
      tx,
      { seq, repo: String(row.repo), text: String(row.text), tags: [], archived_at },
      terms,
    );
    // Its boosts may have come in an earlier import.
    if (context.store.number('SELECT 1 FROM boosts WHERE reflection_id = @id', row))
      totalBoosts(tx, row.id ?? null);
  }

  #noteIdentity({ id, repo, domain }: Row, isPlain: boolean): void {
    if (domain !== IDENTITY) return;
    const ids = this.#identities.get(String(repo)) ?? new Map<string, boolean>();
    this.#identities.set(String(repo), ids.set(String(id), isPlain));
  }

  /** Registers a repo, and gives its name as the store spells it. */
  #spell({ context }: Merging, repo: string): string {
    if (!this.#spellings.has(repo)) {
      registerRepo(context, repo);
      this.#spellings.set(repo, storedName(context, repo) ?? repo);
    }
    return this.#spellings.get(repo) ?? repo;
  }
}

export function totalBoosts(tx: Merging['tx'], id: Row[string]): void {
  tx.run(
    `INSERT OR REPLACE INTO boost_totals SELECT r.seq, count(*), max(b.created_at)
     FROM reflections r JOIN boosts b ON b.reflection_id = r.id WHERE r.id = @id GROUP BY r.seq`,
    { id },
  );
}
