import { selectDocuments } from '../../documents/document.ts';
import { indexDocument } from '../../documents/search-index.ts';
import { newestSeq } from '../../memory/reflection.ts';
import { attemptWrite } from '../../store/attempt.ts';
import { NO_ROW } from '../../store/outbox.ts';
import { keyOf, type Row, type TableName } from '../../transfer/format/tables.ts';
import { type Arrival, storeArrivals, termsOf, totalBoosts } from '../../transfer/merge/arrivals.ts';
import { findRow, type Merging } from '../../transfer/merge/rows.ts';
import { aliasPlans, followRenames } from '../../upkeep/rename/follow.ts';
import type { Plan } from '../../upkeep/rename/plan.ts';
import { chainOn } from './audit.ts';
import { carryOut, isGone } from './deletions.ts';
import { keepOneRoot } from './identity.ts';
import { respelling, withPresentNames } from './names.ts';
import { settleNumbers, withPresentNumbers } from './numbers.ts';
import { isPruned } from './pruned.ts';
import { passOverHistory, reviseReflection } from './reflections.ts';
import type { Incoming } from './unpack.ts';
import { takeRow } from './versions.ts';

export interface Received {
  /** How many parcels changed something here. */
  applied: number;
  refused: { table: string; key: string; reason: string }[];
}

/** One call's merging, and what is left to do for the rows that it has changed. */
export class Batch {
  readonly #merging: Merging;
  readonly #received: Received;
  readonly #changed = new Set<string>();
  /** New reflections, which are stored together. */
  readonly #arrivals = new Map<unknown, Arrival>();
  /** The first number that each issue and pull request had. */
  readonly #numbered = new Map<string, number>();
  #renames: Plan[];
  #erased = false;

  constructor(merging: Merging, received: Received) {
    this.#merging = merging;
    this.#received = received;
    this.#renames = aliasPlans(merging.context);
  }

  take(given: Incoming): void {
    const { context } = this.#merging;
    const { table } = given;
    if (isGone(context.store, table, given.row) || isPruned(context, table, given.row)) return;
    if (['deletions', 'renames', 'repos'].includes(table) || this.#arrivals.has(given.row.id)) this.#flush();
    const ours = table === 'reflections' ? findRow(this.#merging, table, given.row) : undefined;
    if (table === 'reflections' && !ours) {
      const { row, post } = withPresentNames(this.#renames, given);
      this.#arrivals.set(row.id, { row, post, terms: termsOf(row) });
      this.#applied(given);
      return;
    }
    const reason = attemptWrite(context.store, () => {
      const incoming = withPresentNames(this.#renames, given);
      if (ours ? reviseReflection(this.#merging, ours, incoming) : this.#merge(incoming))
        this.#applied(given);
    });
    if (reason !== null) this.#refuse(table, given.row, reason);
  }

  finish(): void {
    const { context, tx } = this.#merging;
    this.#flush();
    const changed = (...tables: TableName[]) => tables.some((table) => this.#changed.has(table));
    if (changed('issues', 'pulls', 'renames')) settleNumbers(context, this.#numbered);
    if (changed('reflections', 'deletions', 'renames')) keepOneRoot(context);
    for (const table of this.#changed) tx.changed(table, NO_ROW);
    // The write-ahead log still holds the forgotten text.
    if (this.#erased) tx.afterCommit(() => context.store.scrubLog());
  }

  /** Gives whether the store changed. */
  #merge(incoming: Incoming): boolean {
    const merging = this.#merging;
    const { context, tx } = merging;
    const { table, row, current } = incoming;
    if (table === 'audit_log') return chainOn(merging, incoming);
    if (table === 'repos') return this.#mergeRepo(row);
    if (current && takeRow(merging, 'document_revisions', current)) this.#changed.add('document_revisions');
    if (table === 'issues' || table === 'pulls') this.#noteNumber(findRow(merging, table, row) ?? row);
    if (!takeRow(merging, table, withPresentNumbers(context.store, table, row))) return false;
    if (table === 'deletions' && carryOut(merging, row)) this.#erased ||= row.table_name === 'reflections';
    if (table === 'boosts') totalBoosts(merging, String(row.reflection_id));
    if (table === 'documents')
      for (const document of selectDocuments(context, 'WHERE d.id = @id', row)) indexDocument(tx, document);
    if (table === 'renames') {
      followRenames(context, (problem) => this.#refuse(table, row, problem));
      this.#renames = aliasPlans(context);
    }
    return true;
  }

  #noteNumber({ id, number }: Row): void {
    if (!this.#numbered.has(String(id))) this.#numbered.set(String(id), Number(number));
  }

  #mergeRepo(row: Row): boolean {
    const { context, tx } = this.#merging;
    const rename = respelling(context, row);
    if (!rename) return tx.run('INSERT OR IGNORE INTO repos VALUES (@name)', row).changes > 0;
    this.#changed.add('renames');
    tx.changed('renames', String(rename.id));
    return this.#merge({ table: 'renames', row: rename });
  }

  #flush(): void {
    if (this.#arrivals.size === 0) return;
    const before = newestSeq(this.#merging.context);
    storeArrivals(this.#merging, [...this.#arrivals.values()]);
    passOverHistory(this.#merging, before);
    this.#arrivals.clear();
  }

  #applied({ table, post }: Incoming): void {
    this.#received.applied += 1;
    this.#changed.add(table);
    if (post) this.#changed.add('posts');
  }

  #refuse(table: TableName, row: Row, reason: string): void {
    this.#received.refused.push({ table, key: keyOf(table, row), reason });
  }
}
