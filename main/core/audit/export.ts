import { stringify } from 'csv-stringify/sync';
import type { Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { type AuditRow, selectRows } from './list.ts';
import { type ExportInput, MAX_EXPORT } from './schemas.ts';

const COLUMNS: (keyof AuditRow)[] = [
  'row',
  'timestamp',
  'actor',
  'agent',
  'action',
  'target_type',
  'target_ref',
  'outcome',
  'task_id',
  'source_type',
  'details',
  'id',
  'hash',
];

/** Every row that the filters select, newest first, as CSV with a header. */
export function exportCsv(core: Core, { limit, ...filters }: ExportInput): { csv: string; rows: number } {
  const rows = selectRows(core, filters, limit ?? MAX_EXPORT + 1);
  if (rows.length > MAX_EXPORT) {
    throw new LegionError(
      'Refused',
      `One export holds up to ${MAX_EXPORT.toLocaleString('en')} rows, and more match. Split it with --since and --until.`,
    );
  }
  const csv = stringify(rows, {
    header: true,
    columns: COLUMNS,
    escape_formulas: true,
    // Where a spreadsheet splits on semicolons or tabs, a formula could start after one.
    quoted_match: /[;\t\r]/,
  });
  return { csv, rows: rows.length };
}
