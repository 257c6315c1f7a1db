import type { Context } from '../../operation/context.ts';
import { preview } from '../../platform/text.ts';
import type { Transaction } from '../../store/store.ts';
import { type Row, type TableName, tableOf } from '../format/tables.ts';
import type { Outcome } from '../report.ts';

/** What a table's rules have to hand, inside one batch's transaction. */
export interface Merging {
  context: Context;
  tx: Transaction;
  isDeleted(table: string, id: unknown): boolean;
  /** Tells the operator where the file and the store disagreed. */
  clash(sentence: string): void;
}

const keyOf = (table: TableName) => tableOf(table).key ?? ['id'];
const whereKey = (table: TableName) =>
  keyOf(table)
    .map((name) => `${name} = @${name}`)
    .join(' AND ');

export function findRow({ context }: Merging, table: TableName, row: Row): Row | undefined {
  return context.store.get<Row>(`SELECT * FROM ${table} WHERE ${whereKey(table)}`, row);
}

/** Gives its `seq`. The keys of `row` are the store's own column names, which `rowReader` put there. */
export function insertRow({ tx }: Merging, table: string, row: Row): number {
  const names = Object.keys(row);
  const sql = `INSERT INTO ${table} (${names.join()}) VALUES (@${names.join(',@')})`;
  return Number(tx.run(sql, row).lastInsertRowid);
}

/** What becomes of the file's version of a row that is here too. */
export function judge(table: TableName, theirs: Row, ours: Row): 'same' | 'updated' | 'kept' {
  if (Object.keys(theirs).every((name) => theirs[name] === ours[name])) return 'same';
  return tableOf(table).wins?.(theirs, ours) ? 'updated' : 'kept';
}

/** The rule for every row: deletions hold, what is new is added, and of two versions the later stays. */
export function mergeRow(merging: Merging, table: TableName, row: Row): { outcome: Outcome; ours?: Row } {
  if (merging.isDeleted(table, row.id)) return { outcome: 'deleted' };
  const ours = findRow(merging, table, row);
  if (!ours) {
    insertRow(merging, table, row);
    return { outcome: 'added' };
  }
  const outcome = judge(table, row, ours);
  if (outcome === 'same') return { outcome, ours };
  if (outcome === 'updated') {
    const columns = Object.keys(row).map((name) => `${name} = @${name}`);
    merging.tx.run(`UPDATE ${table} SET ${columns.join()} WHERE ${whereKey(table)}`, row);
  }
  const name = preview(
    keyOf(table)
      .map((column) => row[column])
      .join(' '),
    120,
  );
  const fields = Object.keys(row).filter((one) => row[one] !== ours[one] && one !== 'hlc');
  const fate = outcome === 'updated' ? "the file's version is later, and replaced ours" : 'ours was kept';
  merging.clash(`${table} ${name}: ${fate} (${fields.join(', ') || 'its clock'} differed).`);
  return { outcome, ours };
}
