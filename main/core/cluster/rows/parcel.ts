import { type Row, TABLE_NAMES, type TableName } from '../../transfer/format/tables.ts';

/** One row's state, with what is nested in it. */
export interface Parcel {
  table: string;
  key: string;
  /** JSON. Null where the row was deleted or pruned, so that the server's copy can go. */
  body: unknown;
}

/**
 * Read marks are each machine's own, a budget is a share of its account's quota, and so is what it has moved in.
 * Health comes with a host's presence, which tells namesakes apart and allows for its clock.
 */
const STAYING: readonly TableName[] = ['mailboxes', 'autonomy_budget', 'imported', 'health_samples'];

/** In the order of an export: what settles an ask comes before the ask. */
export const TRAVELLING = TABLE_NAMES.filter((table) => !STAYING.includes(table));

/** Why something failed on one machine says nothing of another. */
const LOCAL_COLUMNS: Partial<Record<TableName, readonly string[]>> = {
  schedules: ['last_error'],
  deferrals: ['retry_at', 'last_error'],
};

/** Without the columns that stay on this machine. */
export function travellingPart(table: TableName, { seq: _, ...row }: Row): Row {
  for (const name of LOCAL_COLUMNS[table] ?? []) delete row[name];
  return row;
}
