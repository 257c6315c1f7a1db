import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { Core } from '../operation/context.ts';
import { DAY, stamp } from '../platform/clock.ts';
import { localDay } from '../platform/dates.ts';
import { NO_ROW } from '../store/outbox.ts';
import type { Params } from '../store/store.ts';
import { COHORT } from './calibration.ts';
import type { State } from './prediction.ts';
import { TALLY, TALLY_FIELDS } from './tally.ts';

// Both jobs change only this machine's own tables. Another machine comes to the same states by running them.

/** A backlog is taken in batches, between which other writers and the process's other jobs get a turn. */
const BATCH = 2000;
const SNAPSHOT_DAYS = 400;

export const OVERDUE = "state = 'emitted' AND orphan_after <= @now";

export interface Swept {
  orphaned: number;
}

export async function sweepOrphans(core: Core): Promise<Swept> {
  return { orphaned: await moveAll(core, OVERDUE, 'orphaned') };
}

export interface Rolled {
  /** The predictions that this roll was the first to count. */
  calibrated: number;
  /** The rows of its snapshot that have a witnessed prediction. */
  cohorts: number;
}

/** Takes the day's snapshot of every cohort, and marks the witnessed predictions as counted. */
export async function rollCalibration(core: Core): Promise<Rolled> {
  const { store, clock } = core;
  const calibrated = await moveAll(core, "state = 'witnessed'", 'calibrated');
  const keys = [...COHORT, 'bucket'];
  // Read before the write lock is taken.
  const cohorts = store.all<Params>(
    `SELECT ${keys.join()}, ${TALLY} FROM prediction_states WHERE basis != 'placeholder' GROUP BY ${keys.join()}`,
  );
  const computed_at = stamp(clock());
  const [day, oldest] = [localDay(computed_at), localDay(stamp(clock(), -SNAPSHOT_DAYS * DAY))];
  const columns = ['day', 'computed_at', ...keys, ...TALLY_FIELDS];
  const insert = `INSERT INTO calibration_snapshots (${columns.join()}) VALUES (@${columns.join(',@')})`;
  store.write((tx) => {
    tx.run('DELETE FROM calibration_snapshots WHERE day = @day OR day < @oldest', { day, oldest });
    for (const cohort of cohorts) tx.run(insert, { ...cohort, day, computed_at });
  });
  return { calibrated, cohorts: cohorts.filter(({ witnessed }) => witnessed).length };
}

export async function roll(core: Core): Promise<Swept & Rolled> {
  return { ...(await sweepOrphans(core)), ...(await rollCalibration(core)) };
}

async function moveAll({ store, clock }: Core, where: string, state: State): Promise<number> {
  const sql = `UPDATE prediction_states SET state = @state
    WHERE id IN (SELECT id FROM prediction_states WHERE ${where} LIMIT ${BATCH})`;
  const now = stamp(clock());
  for (let moved = 0; ; await yieldTurn()) {
    const changes = store.write((tx) => {
      const { changes } = tx.run(sql, { state, now });
      // Once, at the end, or an open view would read the whole table again after every batch.
      if (changes < BATCH && moved + changes > 0) tx.changed('predictions', NO_ROW);
      return changes;
    });
    moved += changes;
    if (changes < BATCH) return moved;
  }
}
