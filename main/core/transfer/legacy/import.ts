import path from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { recordAudit, requireOperator } from '../../audit/record.ts';
import type { Context } from '../../operation/context.ts';
import { LegionError } from '../../platform/errors.ts';
import { tryLock } from '../../store/lock.ts';
import { EVERY_ROW } from '../../store/outbox.ts';
import { pauseWakes } from '../../watch/controls.ts';
import { readState, writeState } from '../../watch/state.ts';
import { widenIndexBuffer } from '../merge/arrivals.ts';
import { decisionsOf } from './decide.ts';
import { planIdentities, type Settlement, settleIdentity } from './identity.ts';
import { fileEntry, requireLegacyDb } from './locate.ts';
import { carryMail } from './mail.ts';
import { Move } from './move.ts';
import { versionToImport } from './offer.ts';
import type { FromLegionInput } from './schemas.ts';
import { Source } from './source.ts';
import type { Change, Step } from './step.ts';
import { BULLPEN_STEPS, type Omission, OTHER_STEPS, omissionOf } from './tables.ts';

export interface TableCount {
  table: string;
  added: number;
  /** Here already, and changed there since. */
  updated: number;
  /** Brought in earlier, even if removed here since. */
  known: number;
  skipped: number;
}

interface Skipped {
  table: string;
  reason: string;
  keys: string[];
}

export interface LegacyReport {
  file: string;
  dry_run: boolean;
  /** How many rows were added or updated. */
  changed: number;
  tables: TableCount[];
  skipped: Skipped[];
  left_out: ({ table: string; rows: number } & Omission)[];
  identities: Settlement[];
  /** How many texts had a secret masked. */
  masked: number;
  notes: string[];
  wakes_paused: boolean;
}

const BATCH = 4000;

export async function importFromLegion(context: Context, input: FromLegionInput): Promise<LegacyReport> {
  requireOperator(context, 'import-from-legion', 'import from the Rust Legion');
  const file = requireLegacyDb(context.config, input.path);
  // Before the copy, so that a write during it counts as not yet imported.
  const version = versionToImport(file);
  const source = new Source(file);
  try {
    source.assertSound();
    if (input['dry-run']) return await bringIn(new Move(context, source), true);
    const lock = tryLock(path.join(context.config.paths.data, 'moving-in.lock'));
    if (!lock)
      throw new LegionError('Refused', 'Another import is under way. Let it end, and run this again.');
    try {
      const report = await bringIn(new Move(context, source), false);
      context.store.write((tx) => {
        fileEntry(context, file).note(tx, version);
        if (report.changed > 0) audit(context, report);
      });
      return report;
    } finally {
      lock.release();
    }
  } finally {
    source.close();
  }
}

async function bringIn(move: Move, dry_run: boolean): Promise<LegacyReport> {
  const { context, source } = move;
  const results = [];
  for (const step of BULLPEN_STEPS) results.push(await take(move, step, dry_run));
  if (!dry_run) carryMail(move);
  const identities = planIdentities(move);
  if (!dry_run) for (const settlement of identities) settleIdentity(context, settlement);
  for (const step of OTHER_STEPS) results.push(await take(move, step, dry_run));

  const tables = results
    .map(({ count }) => count)
    .filter(({ added, updated, known, skipped }) => added + updated + known + skipped > 0);
  return {
    ...{ file: source.file, dry_run, tables, identities },
    changed: tables.reduce((sum, { added, updated }) => sum + added + updated, 0),
    skipped: results.flatMap(({ skipped }) => skipped),
    left_out: source.tables.flatMap((table) => {
      const omission = omissionOf(table);
      return omission ? [{ table, rows: source.count(table), ...omission }] : [];
    }),
    masked: move.masked,
    notes: [...move.notes],
    wakes_paused: readState(context, 'pause') !== null,
  };
}

/** Decides outside the write lock and commits in batches, so that agents' writes get their turn. */
async function take(
  move: Move,
  step: Step,
  isDry: boolean,
): Promise<{ count: TableCount; skipped: Skipped[] }> {
  const { table } = step;
  const count = { table, added: 0, updated: 0, known: 0, skipped: 0 };
  const skipped = new Map<string, Skipped>();
  const changes: Change[] = [];
  const commit = () =>
    changes.length > 0 &&
    move.context.store.write((tx) => {
      holdWakes(move.context);
      if (changes.some(({ index }) => index)) widenIndexBuffer({ tx });
      for (const { write } of changes) write(tx);
      for (const { index } of changes.splice(0)) index?.(tx);
      for (const written of step.writes) tx.changed(written, EVERY_ROW);
    });

  let rows = 0;
  for (const [key, decision] of decisionsOf(move, step)) {
    count[decision.is] += 1;
    if (decision.is === 'skipped') {
      const { reason } = decision;
      if (!skipped.has(reason)) skipped.set(reason, { table, reason, keys: [] });
      skipped.get(reason)?.keys.push(key);
    } else if (decision.is !== 'known' && !isDry) changes.push(decision);
    if (++rows % BATCH > 0) continue;
    commit();
    await breathe();
  }
  commit();
  return { count, skipped: [...skipped.values()] };
}

/** Old asks would otherwise start agents, some before the marks that settle them have come in. */
function holdWakes(context: Context): void {
  const pause = pauseWakes(context);
  // The app lifts its own pause when it next starts.
  if (pause.by === 'quit') writeState(context, 'pause', { ...pause, by: 'operator' });
}

function audit(context: Context, { file, tables }: LegacyReport): void {
  recordAudit(context, {
    ...{
      agent: 'all',
      action: 'import-from-legion',
      targetType: 'file',
      targetRef: file,
      outcome: 'success',
    },
    details: Object.fromEntries(tables.map(({ table, added, updated }) => [table, added + updated])),
  });
}
