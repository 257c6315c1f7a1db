import { registerRepo, storedName } from '../../agents/checkouts.ts';
import { archive } from '../../memory/curate.ts';
import { IDENTITY } from '../../memory/reflection.ts';
import { liveRoots } from '../../memory/roots.ts';
import { unindexReflection } from '../../memory/search-index.ts';
import type { Provenance } from '../../store/facts.ts';
import type { Plain } from '../format/plain.ts';
import type { Row } from '../format/tables.ts';
import type { Outcome } from '../report.ts';
import { type Arrival, indexRow, storeArrivals } from './arrivals.ts';
import { findRow, type Merging, mergeVersions } from './rows.ts';

/** Brings in reflections, and remembers of them what later steps need. */
export class MemoryMerge {
  /** The input's posts, in its order. */
  readonly postIds: string[] = [];
  /** For each repo, its identity reflections in the input, and whether each was a plain line. */
  readonly #identities = new Map<string, Map<string, boolean>>();
  readonly #arrivals = new Map<unknown, Arrival>();
  readonly #spellings = new Map<string, string>();

  row(merging: Merging, row: Row, post: Row | undefined, terms: string): Outcome {
    if (post) this.postIds.push(String(row.id));
    if (merging.isDeleted('reflections', row.id)) return 'deleted';
    this.#noteIdentity(row, false);
    const ours = this.#find(merging, row);
    const outcome = ours ? mergeVersions(merging, 'reflections', row, ours) : 'added';
    if (outcome === 'same' || outcome === 'kept') return outcome;
    this.#spell(merging, String(row.repo));
    if (ours) {
      unindexReflection(merging.tx, { seq: Number(ours.seq), text: String(ours.text) });
      indexRow(merging, Number(ours.seq), row, terms);
    } else this.#arrivals.set(row.id, { row, post, terms });
    return outcome;
  }

  /** A plain line has no clock, so it never replaces what is here. */
  plain(merging: Merging, plain: Plain, { origin, hlc, created_at }: Provenance, terms: string): Outcome {
    if (merging.isDeleted('reflections', plain.id)) return 'deleted';
    const ours = this.#find(merging, plain);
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
    this.#arrivals.set(row.id, { row, terms });
    return 'added';
  }

  /** Call it at the end of each batch, in its transaction. */
  flush(merging: Merging): void {
    storeArrivals(merging, [...this.#arrivals.values()]);
    this.#arrivals.clear();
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

  #find(merging: Merging, row: Row): Row | undefined {
    if (this.#arrivals.has(row.id)) this.flush(merging);
    return findRow(merging, 'reflections', row);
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
