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

/** The rule for every row: deletions hold, what is new is added, and of two versions the later stays. */
export function mergeRow(merging: Merging, table: TableName, row: Row): Outcome {
  if (merging.isDeleted(table, row.id)) return 'deleted';
  const ours = findRow(merging, table, row);
  if (ours) return mergeVersions(merging, table, row, ours);
  insertRow(merging, table, row);
  return 'added';
}

/** Settles a row that both sides have, and reports it unless they agree. */
export function mergeVersions(merging: Merging, table: TableName, theirs: Row, ours: Row): Outcome {
  const differing = Object.keys(theirs).filter((name) => theirs[name] !== ours[name]);
  // Two stores that took a row from one source each stamped it as their own.
  if (differing.every((name) => name === 'origin' || name === 'hlc')) return 'same';
  const wins = tableOf(table).wins?.(theirs, ours);
  if (wins) {
    const columns = differing.map((name) => `${name} = @${name}`);
    merging.tx.run(`UPDATE ${table} SET ${columns.join()} WHERE ${whereKey(table)}`, theirs);
  }
  const key = keyOf(table).map((column) => theirs[column]);
  const fields = differing.filter((name) => name !== 'hlc').join(', ');
  const fate = wins ? "the file's version is later, and replaced ours" : 'ours was kept';
  merging.clash(`${table} ${preview(key.join(' '), 120)}: ${fate} (${fields} differed).`);
  return wins ? 'updated' : 'kept';
}
