import type { Params, Transaction } from '../../../store/store.ts';
import { digestOf, ledgerEntry } from '../ledger.ts';
import { insertRow, type Move } from '../move.ts';
import type { OldRow } from '../row.ts';
import { type Decision, KNOWN, skipped } from '../step.ts';

/** A row that can be edited both there and here. */
export interface Editable {
  /** Ours and theirs have the same name. */
  table: string;
  id: string;
  /** What an edit there changes. */
  content: unknown;
  /** Our columns. It is called only for a row that comes in, and may throw that it is unfit. */
  columns(isNew: boolean): Params;
  /** What else belongs in its transaction. */
  after?(tx: Transaction): void;
}

interface Seen {
  digest: string;
  /** Our row's clock as the import left it. Any edit here moves it on. */
  hlc: number;
}

/** An edit there comes in only while the row here is as the last import left it. */
export function decideEditable(move: Move, row: OldRow, { table, id, ...editable }: Editable): Decision {
  const { store } = move.context;
  const { seen, note } = ledgerEntry<Seen>(move.context, table, id);
  const digest = digestOf(editable.content);
  if (seen ? seen.digest === digest : move.hasHad(table, id)) return KNOWN;
  const clockHere = () => store.column<number>(`SELECT hlc FROM ${table} WHERE id = @id`, { id })[0];
  if (seen && clockHere() === undefined) return KNOWN;
  if (seen && clockHere() !== seen.hlc) return skipped('it was changed here too, and stays as it is here');

  const created_at = row.time('created_at');
  const updated_at = row.maybeTime('updated_at') ?? created_at;
  const provenance = move.provenance(id, created_at, updated_at);
  const hlc = Math.max(provenance.hlc, (seen?.hlc ?? 0) + 1);
  const columns = { ...editable.columns(!seen), updated_at, hlc };
  const assignments = Object.keys(columns).map((name) => `${name} = @${name}`);
  return {
    is: seen ? 'updated' : 'added',
    write(tx) {
      if (clockHere() !== seen?.hlc) return;
      if (seen) tx.run(`UPDATE ${table} SET ${assignments.join()} WHERE id = @id`, { ...columns, id });
      else insertRow(tx, table, { ...provenance, ...columns });
      editable.after?.(tx);
      note(tx, { digest, hlc });
    },
  };
}
