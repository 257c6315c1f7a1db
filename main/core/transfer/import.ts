import fs from 'node:fs';
import path from 'node:path';
import { OPERATOR } from '../agents/names.ts';
import { recordAudit } from '../audit/record.ts';
import type { Context } from '../operation/context.ts';
import { LegionError, toFailure } from '../platform/errors.ts';
import { ifExists } from '../platform/files.ts';
import { plural } from '../platform/text.ts';
import { copyStore } from '../store/copy.ts';
import { backupName } from './backups/list.ts';
import { keepBackup } from './backups/take.ts';
import { TABLE_NAMES } from './format/tables.ts';
import { Merge } from './merge/merge.ts';
import { givenFile, onScratchStore, scratchFolder } from './places.ts';
import { type Counts, type ImportReport, noCounts, type Outcome } from './report.ts';
import type { ImportInput } from './schemas.ts';
import { Spool } from './spool.ts';
import { type Survey, survey } from './survey.ts';

const MOST_NAMED = 10;

/** Reads the file that `file` names, or else `stream`, which only the CLI has. */
export async function importFile(
  context: Context,
  input: ImportInput,
  stream?: AsyncIterable<Buffer>,
): Promise<ImportReport> {
  const { store, config } = context;
  const dry_run = input['dry-run'] ?? false;
  store.assertCurrent();
  using scratch = scratchFolder(config);
  const spool = new Spool(scratch.path);
  const found = await survey(context, stream ?? openFile(context, input.file), spool);
  if (found.bad.total > 0 && !input['skip-bad']) throw refusalOf(found);

  // A dry run is the real import into a copy, so that it cannot say anything else.
  using trial = dry_run ? onScratchStore(context, scratch.path) : null;
  if (trial) await copyStore(config.paths.store, trial.config.paths.store);
  const backup =
    found.displaces && !dry_run
      ? await keepBackup(context, backupName('before-import', context.clock()))
      : null;
  const merge = new Merge(trial ?? context, found);
  await mergeAll(merge, spool, dry_run);

  const report: ImportReport = {
    dry_run,
    total: totalOf(Object.values(merge.tables)),
    tables: merge.tables,
    clashes: merge.clashes.items,
    clash_count: merge.clashes.total,
    skipped: found.bad.items,
    skipped_count: found.bad.total,
    paused: merge.paused,
    backup: backup?.path ?? null,
  };
  if (dry_run) return report;
  if (merge.erased) store.scrubLog();
  audit(context, stream ? '-' : path.basename(input.file), report);
  if (merge.paused) {
    context.notice(
      'Wakes are paused, because the import brought signals or schedules that could wake agents. See what waits with `legion watch status`, then run `legion watch resume`.',
    );
  }
  return report;
}

function openFile({ config }: Context, given: string): AsyncIterable<Buffer> {
  const file = givenFile(config, given);
  const found = ifExists(() => fs.statSync(file));
  if (found && !found.isDirectory()) return fs.createReadStream(file);
  throw new LegionError(
    'InvalidInput',
    `${file} ${found ? 'is a folder' : 'was not found'}. Check the path.`,
  );
}

function refusalOf({ bad }: Survey): LegionError {
  const named = bad.items.slice(0, MOST_NAMED).map(({ line, problem }) => `  line ${line}: ${problem}`);
  if (bad.total > MOST_NAMED) named.push(`  ... and ${bad.total - MOST_NAMED} more`);
  return new LegionError(
    'InvalidInput',
    [
      `Nothing was imported, because of ${plural(bad.total, 'bad line')}:`,
      ...named,
      'Mend the file, or add --skip-bad to import the rest.',
    ].join('\n'),
  );
}

async function mergeAll(merge: Merge, spool: Spool, isTrial: boolean): Promise<void> {
  let merged = 0;
  try {
    for (const table of TABLE_NAMES) {
      for await (const entries of spool.batches(table)) {
        merge.batch(table, entries);
        merged += entries.length;
      }
    }
    merge.finish();
  } catch (error) {
    if (merged === 0 || isTrial) throw error;
    const { code, message } = toFailure(error);
    const stopped = `The import stopped after ${plural(merged, 'line')}, which are in. Importing the file again brings in the rest. Its last batch failed: ${message}`;
    throw new LegionError(code, stopped, { cause: error });
  }
}

function totalOf(all: readonly Counts[]): Counts {
  const total = noCounts();
  for (const counts of all)
    for (const outcome of Object.keys(total) as Outcome[]) total[outcome] += counts[outcome];
  return total;
}

/** One that changed nothing leaves no row, so that importing twice equals once. */
function audit(context: Context, name: string, { total, skipped_count }: ImportReport): void {
  if (total.added + total.updated === 0) return;
  recordAudit(context, {
    agent: context.actor.kind === 'agent' ? (context.actor.name ?? 'unknown') : OPERATOR,
    action: 'import',
    targetType: 'file',
    targetRef: name,
    outcome: 'success',
    details: { ...total, skipped: skipped_count },
  });
}
