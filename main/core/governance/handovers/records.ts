import type { Core } from '../../operation/context.ts';
import { stamp } from '../../platform/clock.ts';

export const HANDOVER_PREFIX = 'handover-';

/** What the operator would run. */
export interface HandedCommand {
  capability: string;
  action: string;
  description: string;
  args: readonly string[];
  cwd: string;
  /** Of the capability's content when it was handed over. No other content runs. */
  hash: string;
}

/** Something that only the operator can do. The agent does not wait for it. */
export interface Handover {
  id: string;
  repo: string;
  /** The exact command, or for a wall the agent's one line. */
  line: string;
  /** Null for a wall. */
  command: HandedCommand | null;
  state: 'pending' | 'running' | 'done' | 'failed' | 'dismissed';
  /** The signal that asked, whose answer wakes the agent. */
  ask_id: string;
  run_id: string | null;
  created_at: string;
}

export function selectHandovers({ store, clock }: Core, where: string, params = {}): Handover[] {
  return store
    .all<Omit<Handover, 'command'> & { command: string | null }>(
      `SELECT id, repo, line, command, state, ask_id, run_id, created_at FROM handovers h
       WHERE ${where} ORDER BY created_at, id`,
      { ...params, now: stamp(clock()) },
    )
    .map((row) => ({
      ...row,
      command: row.command === null ? null : (JSON.parse(row.command) as HandedCommand),
    }));
}

/** One whose run was cut off comes back, because nobody knows how it ended and its agent has not been told. */
export function waitingHandovers(core: Core): Handover[] {
  const cutOff = 'NOT EXISTS (SELECT 1 FROM capability_runs WHERE id = h.run_id AND deadline >= @now)';
  return selectHandovers(core, `state IN ('pending', 'running') AND (state = 'pending' OR ${cutOff})`);
}

/** False when another decision came first. */
export function moveHandover(
  { store }: Core,
  from: Handover,
  to: Pick<Handover, 'state' | 'run_id'>,
): boolean {
  return store.write((tx) => {
    const { changes } = tx.run(
      'UPDATE handovers SET state = @state, run_id = @run_id WHERE id = @id AND state = @was',
      {
        ...{ id: from.id, was: from.state },
        ...to,
      },
    );
    tx.changed('handovers', from.id);
    return changes > 0;
  });
}

/** Leaves out the signals that stand for a handover of this machine, which Needs you shows in their place. */
export function withoutHandovers<Ask extends { id: string }>({ store }: Core, asks: readonly Ask[]): Ask[] {
  // In any state, since one may have been filed or settled after the asks were read.
  const handedOver = new Set(store.column<string>('SELECT ask_id FROM handovers'));
  return asks.filter(({ id }) => !handedOver.has(id));
}
