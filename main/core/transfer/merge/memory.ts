import { registerRepo, storedName } from '../../agents/checkouts.ts';
import { unindexReflection } from '../../memory/search-index.ts';
import type { Provenance } from '../../store/facts.ts';
import type { Plain } from '../format/plain.ts';
import type { Row } from '../format/tables.ts';
import type { Outcome } from '../report.ts';
import { type Arrival, indexRow, storeArrivals } from './arrivals.ts';
import { IdentityMerge, isSetAside } from './identity.ts';
import { findRow, type Merging, mergeVersions } from './rows.ts';

/** Brings in reflections, and remembers of them what later steps need. */
export class MemoryMerge {
  /** The input's posts, in its order. */
  readonly postIds: string[] = [];
  readonly identities = new IdentityMerge();
  readonly #arrivals = new Map<unknown, Arrival>();
  readonly #spellings = new Map<string, string>();

  row(merging: Merging, row: Row, post: Row | undefined, terms: string): Outcome {
    if (post) this.postIds.push(String(row.id));
    if (merging.isDeleted('reflections', row.id)) return 'deleted';
    this.identities.note(row, false);
    const ours = this.#find(merging, row);
    // Each store set it aside by itself, at its own time.
    if (ours && isSetAside(ours) && isSetAside(row) && ours.hlc === row.hlc) return 'same';
    const outcome = ours ? mergeVersions(merging, 'reflections', row, ours) : 'added';
    if (outcome === 'same' || outcome === 'kept') return outcome;
    this.#spell(merging, String(row.repo));
    if (ours) {
      this.identities.noteReplaced(ours, row);
      unindexReflection(merging.tx, { seq: Number(ours.seq), text: String(ours.text) });
      indexRow(merging, Number(ours.seq), findRow(merging, 'reflections', row) ?? row, terms);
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
    this.identities.note({ ...plain, repo }, true);
    if (ours) {
      const isTaken = ours.text !== plain.text || ours.repo !== repo;
      const differing = (['domain', 'tags'] as const).filter((name) => ours[name] !== plain[name]);
      if (!isTaken && differing.length === 0) return 'same';
      merging.clash(
        isTaken
          ? `reflections ${plain.id}: that id is taken by another text or repo, which was kept.`
          : `reflections ${plain.id}: that text is here already, and was kept as it is (${differing.join(', ')} differed). To have both, give the line an id of its own.`,
      );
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

  #find(merging: Merging, row: Row): Row | undefined {
    if (this.#arrivals.has(row.id)) this.flush(merging);
    return findRow(merging, 'reflections', row);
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
