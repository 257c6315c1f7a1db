import type { Context } from '../../operation/context.ts';
import { preview } from '../../platform/text.ts';
import type { Transaction } from '../../store/store.ts';
import { keyColumns, type Row, type TableName, tableOf } from '../format/tables.ts';
import type { Outcome } from '../report.ts';
import { recordLost } from './conflicts.ts';
import { joinRows } from './join.ts';

/** What a table's rules have to hand, inside one batch's transaction. */
export interface Merging {
  context: Context;
  tx: Transaction;
  isDeleted(table: string, id: unknown): boolean;
  /** Tells the operator where the file and the store disagreed. */
  clash(sentence: string): void;
}

const whereKey = (table: TableName) =>
  keyColumns(table)
    .map((name) => `${name} = @${name}`)
    .join(' AND ');

export function findRow(
  { context }: { context: Pick<Context, 'store'> },
  table: TableName,
  row: Row,
): Row | undefined {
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

export function updateRow({ tx }: Pick<Merging, 'tx'>, table: TableName, row: Row, ours: Row): boolean {
  const columns = differences(row, ours).map((name) => `${name} = @${name}`);
  if (columns.length > 0) tx.run(`UPDATE ${table} SET ${columns.join()} WHERE ${whereKey(table)}`, row);
  return columns.length > 0;
}

const differences = (row: Row, ours: Row) => Object.keys(row).filter((name) => row[name] !== ours[name]);

/** What an import makes of a row that both sides have. */
function settled({ tx }: Merging, table: TableName, theirs: Row, ours: Row): Row {
  // A text never changes, and its vectors rely on that.
  if (table === 'reflections' && theirs.text !== ours.text) return ours;
  if (theirs.edits == null && ours.edits == null) return tableOf(table).wins?.(theirs, ours) ? theirs : ours;
  const { row, lost } = joinRows(table, ours, theirs, true);
  recordLost(tx, table, String(row.id), lost);
  return row;
}

/** Settles a row that both sides have, and reports it unless they agree. */
export function mergeVersions(merging: Merging, table: TableName, theirs: Row, ours: Row): Outcome {
  const differing = differences(theirs, ours);
  // Two stores that took a row from one source each stamped it as their own.
  if (differing.every((name) => name === 'origin' || name === 'hlc')) return 'same';
  const row = settled(merging, table, theirs, ours);
  const isChanged = updateRow(merging, table, row, ours);
  const key = keyColumns(table).map((column) => theirs[column]);
  const fields = differing.filter((name) => name !== 'hlc' && name !== 'edits').join(', ');
  const taken = differing.every((name) => row[name] === theirs[name])
    ? "the file's version is later, and replaced ours"
    : 'each field has the later of the two edits';
  merging.clash(
    `${table} ${preview(key.join(' '), 120)}: ${isChanged ? taken : 'ours was kept'} (${fields} differed).`,
  );
  return isChanged ? 'updated' : 'kept';
}
