import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { readState } from './state.ts';

/** The machine that has an agent's lease in the cluster. Only the resident process writes these. */
export interface Holder {
  agent: string;
  node: string;
  host: string;
  purpose: 'wake' | 'session';
  acquired_at: string;
  heartbeat_at: string;
  expires_at: string;
}

const LIVE = 'SELECT * FROM wake_holders WHERE expires_at > @now';

function select(core: Core, sql: string): Holder[] {
  return readState(core, 'link') ? core.store.all<Holder>(sql, { now: stamp(core.clock()) }) : [];
}

export const liveHolders = (core: Core) => select(core, `${LIVE} ORDER BY acquired_at`);

export const otherHolders = (core: Core) => select(core, `${LIVE} AND node != (SELECT id FROM origin)`);

/** Null says that nobody has the agent. A renewal keeps `acquired_at`. */
export function noteHolder(
  { store, clock }: Core,
  agent: string,
  held: (Pick<Holder, 'node' | 'host' | 'purpose'> & { leftMs: number }) | null,
): void {
  store.write((tx) => {
    const { changes } = held
      ? tx.run(
          `INSERT INTO wake_holders VALUES (@agent, @node, @host, @purpose, @now, @now, @until)
           ON CONFLICT DO UPDATE SET acquired_at = iif(node = @node, acquired_at, @now), node = @node,
             host = @host, purpose = @purpose, heartbeat_at = @now, expires_at = @until`,
          { ...held, agent, now: stamp(clock()), until: stamp(clock(), held.leftMs) },
        )
      : tx.run('DELETE FROM wake_holders WHERE agent = @agent', { agent });
    if (changes) tx.changed('wake_holders', agent);
  });
}

/** Lapsed ones too. */
export function heldAgents({ store }: Core): string[] {
  return store.column<string>('SELECT agent FROM wake_holders');
}
