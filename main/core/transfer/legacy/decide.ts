import { LegionError } from '../../platform/errors.ts';
import { cut } from '../../platform/text.ts';
import type { Move } from './move.ts';
import type { OldRow } from './row.ts';
import { type Decision, type Step, skipped } from './step.ts';

/** What becomes of each row of a step's table, oldest first. One unfit row never stops the others. */
export function* decisionsOf(move: Move, step: Step): Generator<[key: string, Decision]> {
  const decide = step.begin(move);
  for (const row of step.rows?.(move) ?? move.source.rows(step.table, step.time))
    yield [cut(row.maybe(step.key) ?? '', 100), decideOrSkip(decide, row)];
}

function decideOrSkip(decide: (row: OldRow) => Decision, row: OldRow): Decision {
  if (row.maybe('deleted_at')) return skipped('it was deleted there');
  try {
    return decide(row);
  } catch (error) {
    if (!(error instanceof LegionError) || error.code.startsWith('Store')) throw error;
    return skipped(error.message);
  }
}
