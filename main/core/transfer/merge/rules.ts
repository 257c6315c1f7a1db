import { editsOf, lastEdit } from '../../store/edits.ts';
import type { SqlValue } from '../../store/store.ts';
import type { Row, TableName } from '../format/tables.ts';

// Where a part of a row is not simply won by the later edit.

/** The part that has every column which no edit changes. */
export const REST = 'rest';

type ByPart<Value> = Partial<Record<TableName, Readonly<Record<string, Value>>>>;

/** The parts that a write can set back with no clock to show for it, as a run does where the time is behind. */
export const UNCLOCKED: readonly string[] = [REST, 'run'];

const TOUCHED = { touched: ['hlc', 'updated_at'] };

/** Parts that are ordered by their own values. */
export const OWN_ORDER: ByPart<readonly string[]> = {
  reflections: TOUCHED,
  documents: TOUCHED,
  // A number only ever moves up, away from one that is taken.
  issues: { ...TOUCHED, number: ['number'] },
  pulls: { ...TOUCHED, number: ['number'] },
  tasks: TOUCHED,
  schedules: { ...TOUCHED, run: ['last_run', 'last_post_id'] },
};

const isMerged = (row: Row) => [Number(row.state === 'merged')];

/** What counts before the clocks do. */
export const FIRST: ByPart<(row: Row) => SqlValue[]> = {
  // Or the number would go back, and a verdict on an earlier revision would pass for fresh.
  documents: { revision: (row) => [Number(row.revision)] },
  // A merge is in git, and no later edit undoes it.
  pulls: { state: isMerged, head: isMerged },
  // No step leads out of these.
  tasks: { status: (row) => [Number(row.status === 'done' || row.status === 'cancelled')] },
  schedules: {
    // It goes with being enabled. A run moves no clock, so between two edits the furthest run counts.
    next(row) {
      const { hlc, origin } = lastEdit(editsOf(row).fields.enabled);
      return [hlc, origin];
    },
  },
  rate_limit_samples: { rest: (row) => [String(row.sampled_at)] },
  wake_marks: { rest: (row) => [Number(row.hlc ?? 0), Number(row.mark !== 'retry')] },
};

const column = (name: string) => (row: Row) => String(row[name] ?? 'none');
const archived = (row: Row) => (row.archived_at ? 'archived' : 'restored');
const [title, body, state] = [column('title'), column('body'), column('state')];

/** What a field says to a reader. Two edits that say the same are no conflict, nor are any of a field that is not here. */
export const SAYS: ByPart<(row: Row) => string> = {
  // Two texts under one id come only from imports.
  reflections: { domain: column('domain'), archived, rest: column('text') },
  documents: { revision: column('revision_id'), status: column('status'), archived },
  issues: { title, body, state },
  pulls: { title, body, state },
  tasks: { status: ({ status, note }) => (note ? `${status}: ${note}` : String(status)) },
  schedules: {
    name: column('name'),
    repo: column('repo'),
    command: column('command'),
    timing: ({ cron, tz, active_start, active_end }) =>
      `${cron} ${tz}${active_start ? `, from ${active_start} to ${active_end}` : ''}`,
    enabled: (row) => (row.enabled ? 'enabled' : 'disabled'),
  },
};
