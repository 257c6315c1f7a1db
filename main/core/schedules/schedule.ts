import { SELF, WATCH } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import type { Core } from '../operation/context.ts';
import type { Params } from '../store/store.ts';
import { parseSignal } from '../team/signal-text.ts';
import type { TimingText } from './timing.ts';

export interface Schedule extends TimingText {
  id: string;
  name: string;
  repo: string;
  /** The text to post. It is never executed. */
  command: string;
  enabled: boolean;
  /** Null while it is disabled. */
  next_run: string | null;
  /** When it last posted. */
  last_run: string | null;
  last_post_id: string | null;
  /** Why its last run posted nothing. */
  last_error: string | null;
  created_at: string;
  updated_at: string;
}

/** The schedules that `clauses` (WHERE onwards) select. */
export function selectSchedules({ store }: Core, clauses: string, params: Params = {}): Schedule[] {
  const rows = store.all<Omit<Schedule, 'enabled'> & { enabled: number }>(
    `SELECT id, name, cron, command, repo, enabled, tz, active_start, active_end, next_run, last_run,
       last_post_id, last_error, created_at, updated_at
     FROM schedules ${clauses}`,
    params,
  );
  return rows.map((row) => ({ ...row, enabled: row.enabled === 1 }));
}

/** Who its post is from. An agent never gets its own signals, so one to the schedule's repo comes from Legion. */
export function authorOf(core: Core, { repo, command }: Pick<Schedule, 'repo' | 'command'>): string {
  const recipient = parseSignal(command)?.recipient;
  if (!recipient || recipient === SELF) return repo;
  return personaOf(core, repo).addresses.includes(recipient) ? WATCH : repo;
}
