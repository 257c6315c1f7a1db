import { registerRepo, storedName } from '../../agents/checkouts.ts';
import { addressOf } from '../../agents/names.ts';
import { type Chained, hashOf } from '../../audit/chain.ts';
import { documentsNamed, selectDocuments } from '../../documents/document.ts';
import { indexDocument } from '../../documents/search-index.ts';
import { newestSeq } from '../../memory/reflection.ts';
import type { Context } from '../../operation/context.ts';
import { type Provenance, tick } from '../../store/facts.ts';
import { isShared, NO_ROW } from '../../store/outbox.ts';
import { countPosts, LIVE } from '../../team/post.ts';
import { followRenames } from '../../upkeep/rename/follow.ts';
import { pauseWakes } from '../../watch/controls.ts';
import { readState } from '../../watch/state.ts';
import { type Entry, headOf } from '../format/entry.ts';
import { keyOf, type Row, type TableName } from '../format/tables.ts';
import { namesGivenUp } from '../renames.ts';
import { type ImportReport, noCounts, type Outcome, Sample } from '../report.ts';
import type { Survey } from '../survey.ts';
import { termsOf, totalBoosts } from './arrivals.ts';
import { applyDeletion, deletionReader } from './deletions.ts';
import { mailboxMerger } from './mail.ts';
import { MemoryMerge } from './memory.ts';
import { IssueNumbers } from './numbers.ts';
import { findRow, type Merging, mergeRow } from './rows.ts';

const isChange = (outcome: Outcome) => outcome === 'added' || outcome === 'updated';
const CAN_WAKE = `p.seq > @after AND (p.kind = 'ask' OR p.resolves IS NOT NULL) AND ${LIVE}`;

/** One import's writes. Each batch is a transaction, and running it all again finishes an import that was cut short. */
export class Merge {
  readonly tables: ImportReport['tables'] = {};
  readonly clashes = new Sample<string>();
  paused = false;
  erased = false;
  readonly #context: Context;
  readonly #memory = new MemoryMerge();
  readonly #numbers: IssueNumbers;
  readonly #deletions: ReturnType<typeof deletionReader>;
  readonly #givenUp: ReadonlySet<string>;
  readonly #forked = new Set<unknown>();

  constructor(context: Context, { lastIssues }: Survey) {
    this.#context = context;
    this.#givenUp = namesGivenUp(context);
    this.#numbers = new IssueNumbers(lastIssues);
    this.#deletions = deletionReader(context.store);
  }

  batch(table: TableName, entries: readonly Entry[]): void {
    // Before the lock is taken, which is when other writers get their turn.
    const terms = table === 'reflections' ? entries.map(termsOfEntry) : [];
    this.#write((merging) => {
      const { context, tx } = merging;
      const after = newestSeq(context);
      // A store that first joins a cluster sends everything, and until then a line for each row is a waste.
      const shares = isShared(context.store);
      let provenance: Provenance | undefined;
      let mergeMailbox: ReturnType<typeof mailboxMerger> | undefined;
      let [changed, latest] = [false, 0];
      for (const [index, entry] of entries.entries()) {
        let outcome: Outcome;
        if ('plain' in entry) {
          provenance ??= tick(context);
          outcome = this.#memory.plain(merging, entry.plain, provenance, terms[index] ?? '');
        } else if ('mailbox' in entry) {
          mergeMailbox ??= mailboxMerger(merging, this.#memory.postIds);
          outcome = mergeMailbox(entry.mailbox);
        } else {
          outcome =
            table === 'reflections'
              ? this.#memory.row(merging, entry.row, entry.post, terms[index] ?? '')
              : this.#row(merging, table, this.#numbers.follow(table, entry.row));
          latest = Math.max(latest, Number(entry.row.hlc ?? 0));
        }
        const kind = 'post' in entry ? 'posts' : table;
        this.tables[kind] ??= noCounts();
        this.tables[kind][outcome] += 1;
        changed ||= isChange(outcome);
        if (shares && isChange(outcome) && !('mailbox' in entry))
          tx.changed(table, keyOf(table, 'plain' in entry ? entry.plain : entry.row));
      }
      if (!changed) return;
      this.#memory.flush(merging);
      // What is written here from now on must count as later than what came in.
      tx.run('UPDATE origin SET hlc = max(hlc, @latest)', { latest });
      tx.changed(table, NO_ROW);
      if (entries.some((entry) => 'post' in entry)) tx.changed('posts', NO_ROW);
      // In the same transaction, so that the daemon never sees the one without the other.
      if (table === 'reflections' && countPosts(context, CAN_WAKE, { after }) > 0) this.#pause();
    });
  }

  finish(): void {
    this.#write((merging) => this.#memory.identities.settle(merging));
  }

  #write(work: (merging: Merging) => void): void {
    const context = this.#context;
    context.store.write((tx) => {
      this.#deletions.catchUp();
      work({ context, tx, isDeleted: this.#deletions.has, clash: (sentence) => this.clashes.add(sentence) });
    });
  }

  #row(merging: Merging, table: TableName, row: Row): Outcome {
    if (table === 'repos') return mergeRepo(merging, String(row.name), this.#givenUp);
    if (table === 'audit_log' && this.#forks(merging, row)) return 'kept';
    const isNumbered = table === 'issues' || table === 'pulls';
    const outcome = mergeRow(merging, table, isNumbered ? this.#numbers.place(merging, table, row) : row);
    if (!isChange(outcome)) return outcome;
    if (typeof row.repo === 'string' && this.#givenUp.has(addressOf(row.repo)))
      registerRepo(merging.context, row.repo);
    if (table === 'deletions' && applyDeletion(merging, row)) this.erased = true;
    if (table === 'renames') followRenames(merging.context, merging.clash);
    if (table === 'boosts') totalBoosts(merging, String(row.reflection_id));
    if (table === 'documents') settleDocument(merging, row, outcome);
    if (table === 'deferrals' || (table === 'schedules' && row.next_run !== null)) this.#pause();
    return outcome;
  }

  /** A row that does not go on from its origin's last one here would break the chain for good. */
  #forks(merging: Merging, row: Row): boolean {
    if (findRow(merging, 'audit_log', row)) return false;
    if (hashOf(headOf(merging.context.store, row), row as Chained) === row.hash) return false;
    if (!this.#forked.has(row.origin)) {
      merging.clash(
        `audit_log: the rows of origin ${row.origin} from ${row.id} on do not go on from the chain here, and were left out. A line before them was skipped, or a data directory was copied and both copies were used.`,
      );
    }
    this.#forked.add(row.origin);
    return true;
  }

  #pause(): void {
    if (readState(this.#context, 'pause')) return;
    pauseWakes(this.#context);
    this.paused = true;
  }
}

const termsOfEntry = (entry: Entry) =>
  'mailbox' in entry ? '' : termsOf('plain' in entry ? entry.plain : entry.row);

function mergeRepo({ context }: Merging, name: string, givenUp: ReadonlySet<string>): Outcome {
  // It comes back only with a row that needs it.
  if (!storedName(context, name) && givenUp.has(addressOf(name))) return 'deleted';
  return registerRepo(context, name) ? 'added' : 'same';
}

function settleDocument({ context, tx, clash }: Merging, row: Row, outcome: Outcome): void {
  for (const document of selectDocuments(context, 'WHERE d.id = @id', row)) indexDocument(tx, document);
  if (outcome === 'added' && documentsNamed(context, String(row.name)).length > 1)
    clash(
      `Another document is called ${row.name} here. Both are kept; the imported one answers to ${row.id}.`,
    );
}
