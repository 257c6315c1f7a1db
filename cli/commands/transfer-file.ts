import type { Context } from '../../main/core/operation/context.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { plural } from '../../main/core/platform/text.ts';
import { importFile as importStream } from '../../main/core/transfer/import.ts';
import { transferOperations as operations } from '../../main/core/transfer/operations.ts';
import type { Counts, ImportReport } from '../../main/core/transfer/report.ts';
import type { ImportInput } from '../../main/core/transfer/schemas.ts';
import type { Call } from '../call.ts';

const MOST_SHOWN = 20;

export async function importFile(call: Call, input: ImportInput): Promise<void> {
  if (input.file === '-' && process.stdin.isTTY)
    throw new LegionError('Usage', 'Nothing is piped in. Pipe in JSON Lines, or name a file.');
  const stream = input.file === '-' ? process.stdin : undefined;
  const run = (context: Context, parsed: ImportInput) => importStream(context, parsed, stream);
  const report = await call.invoke({ ...operations['transfer.import'], run }, input);
  call.show(report, () => renderReport(report));
}

const WORDS: Record<keyof Counts, string> = {
  added: 'added',
  updated: 'updated',
  same: 'already here',
  kept: 'kept as they are here',
  deleted: 'left deleted',
};

function renderCounts(counts: Counts): string {
  const outcomes = Object.keys(WORDS) as (keyof Counts)[];
  return outcomes.flatMap((one) => (counts[one] ? `${counts[one]} ${WORDS[one]}` : [])).join(', ');
}

function listed(heading: string, lines: string[], total: number): string[] {
  if (total === 0) return [];
  const more = total > MOST_SHOWN ? [`... and ${total - MOST_SHOWN} more; --json lists up to 1,000`] : [];
  return ['', heading, ...[...lines.slice(0, MOST_SHOWN), ...more].map((line) => `  ${line}`)];
}

function renderReport(report: ImportReport): string {
  const { dry_run, total, tables, clashes, clash_count, skipped, skipped_count, paused, backup } = report;
  const counts = renderCounts(total);
  return [
    counts ? `${dry_run ? 'Would import' : 'Imported'}: ${counts}.` : 'There is nothing to import.',
    ...Object.entries(tables).map(([table, own]) => `  ${table.padEnd(20)}${renderCounts(own)}`),
    ...listed('Where the file and the store disagreed:', clashes, clash_count),
    ...listed(
      `Skipped ${plural(skipped_count, 'bad line')}:`,
      skipped.map(({ line, problem }) => `line ${line}: ${problem}`),
      skipped_count,
    ),
    ...(backup ? ['', `The store as it was before is in ${backup}`] : []),
    ...(dry_run ? ['', `This was a dry run. Nothing changed.${paused ? ' It would pause wakes.' : ''}`] : []),
  ].join('\n');
}
