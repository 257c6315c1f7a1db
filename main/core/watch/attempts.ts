import path from 'node:path';
import type { SpawnMode } from '../agents/watch-settings.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import type { Paths } from '../platform/paths.ts';
import type { Params } from '../store/store.ts';

/** Why a wake has to end before its agent is done. */
export type Stop = 'stopped' | 'displaced' | 'limited' | 'errored';

/** One start of one agent. */
export interface Attempt {
  id: string;
  agent: string;
  /** The repo in whose folder it runs. */
  repo: string;
  /** Null for one that was imported. */
  workdir: string | null;
  /** The machine that ran it. Null with sync off. */
  host: string | null;
  mode: SpawnMode;
  /** How many wakes in a row led to this one, itself included. */
  depth: number;
  signal_ids: string[];
  state: 'claimed' | 'spawning' | 'running' | 'done' | 'failed' | 'timeout' | 'abandoned';
  created_at: string;
  deadline_at: string | null;
  spawned_at: string | null;
  /** The agent's process. */
  pid: number | null;
  birth: string | null;
  /** The socket on which its runner serves the terminal. */
  console: string | null;
  session_id: string | null;
  /** What its hooks last said. `background` is a turn that is over while tasks that it started go on. */
  turn: 'none' | 'open' | 'background' | 'over';
  /** The question on its screen that only a person can answer. */
  dialog: string | null;
  stop: Stop | null;
  ended_at: string | null;
  exit_status: string | null;
  outcome: 'productive' | 'unproductive' | 'errored' | 'unstarted' | Exclude<Stop, 'errored'> | null;
  /** Why it ended as it did, in a sentence. */
  detail: string | null;
}

/** The attempts that `clauses` (WHERE onwards) select. */
export function selectAttempts({ store }: Core, clauses: string, params: Params = {}): Attempt[] {
  return store
    .all<Omit<Attempt, 'signal_ids'> & { signal_ids: string }>(
      `SELECT * FROM wake_attempts ${clauses}`,
      params,
    )
    .map((row) => ({ ...row, signal_ids: JSON.parse(row.signal_ids) as string[] }));
}

export function findAttempt(core: Core, id: string): Attempt | undefined {
  return selectAttempts(core, 'WHERE id = @id', { id })[0];
}

export function liveAttempts(core: Core): Attempt[] {
  return selectAttempts(core, 'WHERE ended_at IS NULL');
}

/** Changes a live attempt, and gives whether there was one. With `from`, only one in that state. */
export function updateAttempt(
  { store }: Core,
  id: string,
  fields: Partial<Omit<Attempt, 'id' | 'signal_ids'>>,
  from: Attempt['state'] | null = null,
): boolean {
  const columns = Object.keys(fields).map((name) => `${name} = @${name}`);
  return store.write((tx) => {
    const { changes } = tx.run(
      `UPDATE wake_attempts SET ${columns.join()} WHERE id = @id AND ended_at IS NULL AND state = coalesce(@from, state)`,
      { ...fields, id, from },
    );
    if (changes) tx.changed('wake_attempts', id);
    return changes > 0;
  });
}

/** Tells a wake's runner to end it. The deadline comes forward, so that the daemon steps in if the runner does not. */
export function stopAttempt(
  core: Core,
  { id, stop: earlier }: Attempt,
  stop: 'stopped' | 'displaced',
  detail: string,
): void {
  if (earlier !== 'stopped') updateAttempt(core, id, { stop, detail, deadline_at: stamp(core.clock()) });
}

/** Its runner holds `lock` for as long as it lives, and leaves the last `screen` behind. */
export function attemptFiles(paths: Paths, id: string): { lock: string; screen: string } {
  return { lock: path.join(paths.wakes, `${id}.lock`), screen: path.join(paths.wakes, `${id}.screen`) };
}
