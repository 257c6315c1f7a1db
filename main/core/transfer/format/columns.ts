import type * as z from 'zod/mini';
import { LegionError } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/jsonl.ts';
import { cut } from '../../platform/text.ts';
import type { SqlValue, Store } from '../../store/store.ts';
import type { Row, Table } from './tables.ts';
import { CLOCK, EDITS, ID, NAME, NUMBER, TEXT, TIME, WHOLE } from './values.ts';

/** A column as the store defines it. These are the only names that reach SQL, never a file's. */
export interface Column {
  name: string;
  type: string;
  notnull: number;
}

/** Without `seq`, which is a place in this store's order of arrival. */
export function columnsOf(store: Store, table: string): Column[] {
  const sql = `SELECT name, type, "notnull" OR pk AS "notnull" FROM pragma_table_info(@table) WHERE name != 'seq'`;
  return store.all<Column>(sql, { table });
}

function usualCheck({ name, type }: Column): z.ZodMiniType {
  if (name === 'hlc') return CLOCK;
  if (name === 'edits') return EDITS;
  if (type !== 'TEXT') return type === 'INTEGER' ? WHOLE : NUMBER;
  if (name === 'id') return ID;
  if (/(^|_)repo$/.test(name)) return NAME;
  return name.endsWith('_at') ? TIME : TEXT;
}

/** Why one line cannot be imported, worded to follow its number. */
export const badLine = (problem: string) => new LegionError('InvalidInput', problem);

export function checked(field: string, check: z.ZodMiniType, value: unknown): SqlValue {
  const { error } = check.safeParse(value, { error: () => 'is not valid' });
  if (error) throw badLine(`"${field}" ${error.issues[0]?.message}.`);
  return value as SqlValue;
}

/** Gives the function that makes a row of exactly these columns from a line's fields, or throws why it cannot. */
export function rowReader(columns: readonly Column[], checks: Table['checks']): (fields: JsonObject) => Row {
  const known = new Map(columns.map((column) => [column.name, checks?.[column.name] ?? usualCheck(column)]));
  const required = new Set(columns.filter(({ notnull }) => notnull).map(({ name }) => name));
  return (fields) => {
    const unknown = Object.keys(fields).find((name) => !known.has(name));
    if (unknown !== undefined)
      throw badLine(`It has a field "${cut(unknown, 60)}" that this Legion does not know. A newer one may.`);
    const row: Row = {};
    for (const [name, check] of known) {
      const value = fields[name] ?? null;
      if (value === null && required.has(name)) throw badLine(`"${name}" is missing.`);
      row[name] = value === null ? null : checked(name, check, value);
    }
    return row;
  };
}
