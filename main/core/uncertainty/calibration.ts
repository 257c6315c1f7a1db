import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { localDay, parseDay } from '../platform/dates.ts';
import { LegionError } from '../platform/errors.ts';
import { whereOf } from './filters.ts';
import type { CalibrationInput, Filters } from './schemas.ts';
import { addUp, type Bucket, bucketOf, type Figures, figuresOf, TALLY, type Tally } from './tally.ts';

export const COHORT = ['surface', 'model', 'model_version'] as const;

type Group = Tally & Record<(typeof COHORT)[number], string> & { bucket: number; computed_at?: string };

interface CalibrationRow extends Bucket {
  /** `<surface>:<model>:<version>:<bucket>`, with `*` for a part of which the row pools several. */
  cohort_key: string;
  computed_at: string;
}

export interface Calibration {
  rows: CalibrationRow[];
  total: Figures;
}

/** The reliability table: a row for each bucket in which something has been witnessed. */
export function calibration(core: Core, { cohorts, snapshot, ...filters }: CalibrationInput): Calibration {
  const groups = snapshot ? snapshotOf(core, snapshot, filters) : liveGroups(core, filters, cohorts ?? false);
  const rows = groups
    .filter(({ witnessed }) => witnessed > 0)
    .map((group) => ({
      cohort_key: [...COHORT.map((part) => group[part]), `0${group.bucket}`].join(':'),
      ...bucketOf(group.bucket, group),
      computed_at: group.computed_at ?? stamp(core.clock()),
    }));
  return { rows, total: figuresOf(addUp(groups)) };
}

function liveGroups(core: Core, filters: Filters, isByCohort: boolean): Group[] {
  const { where, params } = whereOf(core, filters);
  const parts = COHORT.map((part) => `iif(min(${part}) = max(${part}), min(${part}), '*') AS ${part}`);
  const keys = [...(isByCohort ? COHORT : []), 'bucket'].join();
  return core.store.all<Group>(
    `SELECT bucket, ${(isByCohort ? COHORT : parts).join()}, ${TALLY} FROM prediction_states
     WHERE ${where} GROUP BY ${keys} ORDER BY ${keys}`,
    params,
  );
}

function snapshotOf({ store, clock }: Core, given: string, { surface, model, ...others }: Filters): Group[] {
  const [other] = Object.entries(others).find(([, value]) => value !== undefined) ?? [];
  if (other)
    throw new LegionError(
      'Usage',
      `A snapshot is kept by surface and model, so --${other} cannot narrow it.`,
    );
  const asked = localDay(parseDay('--snapshot', given, clock()).toISOString());
  const [day] = store.column<string | null>(
    'SELECT max(day) FROM calibration_snapshots WHERE day <= @asked',
    {
      asked,
    },
  );
  if (!day)
    throw new LegionError(
      'NotFound',
      `There is no snapshot from ${asked} or before. \`legion uncertainty roll\` takes one.`,
    );
  return store.all<Group>(
    `SELECT * FROM calibration_snapshots
     WHERE day = @day AND surface = coalesce(@surface, surface) AND model = coalesce(@model, model)
     ORDER BY ${COHORT.join()}, bucket`,
    { day, surface: surface ?? null, model: model ?? null },
  );
}
