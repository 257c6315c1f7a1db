import { type Row, TABLE_NAMES, type TableName, tableOf } from '../../transfer/format/tables.ts';

/** One row's state, with what is nested in it. */
export interface Parcel {
  table: string;
  key: string;
  /** JSON. Null where the row was deleted or pruned, so that the server's copy can go. */
  body: unknown;
}

const STAYING: readonly TableName[] = ['mailboxes', 'autonomy_budget', 'imported'];

/** In the order of an export: what settles an ask comes before the ask. */
export const TRAVELLING = TABLE_NAMES.filter((table) => !STAYING.includes(table));

export const keyOf = (table: TableName, row: Row) =>
  (tableOf(table).key ?? ['id']).map((column) => row[column]).join('\n');
