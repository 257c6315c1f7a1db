import { hostName } from '../agents/hosts.ts';
import { personaOf } from '../agents/personas.ts';
import type { Context, Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { LegionError } from '../platform/errors.ts';
import type { Attempt } from './attempts.ts';
import { liveHolders } from './holders.ts';
import { findResident } from './resident.ts';
import type { ReleaseLeaseInput } from './schemas.ts';
import { readState } from './state.ts';

/** One wake's sole right to one signal for one agent. Once it has expired, it is gone for every reader. */
export interface Lease {
  persona_id: string;
  signal_id: string;
  /** Null for a lease in the cluster. */
  attempt_id: string | null;
  acquired_by_host: string;
  acquired_at: string;
  heartbeat_at: string;
  expires_at: string;
}

const times = ({ clock }: Core, ttlSecs = 0) => ({
  now: stamp(clock()),
  until: stamp(clock(), ttlSecs * 1000),
});

export function liveLeases(core: Core): Lease[] {
  return core.store.all<Lease>(
    'SELECT * FROM wake_leases WHERE expires_at > @now ORDER BY acquired_at',
    times(core),
  );
}

/** Stands for the signal in a lease on a whole agent. */
const EVERY_SIGNAL = '*';

/** This machine's leases on signals, and then the cluster's on agents. */
export function listLeases(context: Context): Lease[] {
  const link = readState(context, 'link');
  if (link && (link !== 'up' || !findResident(context.config.paths)))
    context.notice(
      "This machine is not in touch with the cluster, so other machines' leases are as it last heard. `legion cluster status` says why.",
    );
  const shared = liveHolders(context).map(({ agent, host, acquired_at, heartbeat_at, expires_at }) => ({
    ...{ persona_id: agent, signal_id: EVERY_SIGNAL, attempt_id: null, acquired_by_host: host },
    ...{ acquired_at, heartbeat_at, expires_at },
  }));
  return [...liveLeases(context), ...shared];
}

/** Call it in the transaction that found the signals unleased. */
export function takeLeases(
  core: Core,
  { id, agent, signal_ids }: Pick<Attempt, 'id' | 'agent' | 'signal_ids'>,
  ttlSecs: number,
): void {
  const params = { id, agent, host: hostName(core.config), ...times(core, ttlSecs) };
  core.store.write((tx) => {
    for (const signal of signal_ids)
      tx.run('INSERT OR REPLACE INTO wake_leases VALUES (@agent, @signal, @id, @host, @now, @now, @until)', {
        ...params,
        signal,
      });
  });
}

export function renewLeases(core: Core, id: string, ttlSecs: number): void {
  core.store.write((tx) =>
    tx.run(
      'UPDATE wake_leases SET heartbeat_at = @now, expires_at = @until WHERE attempt_id = @id AND expires_at > @now',
      { id, ...times(core, ttlSecs) },
    ),
  );
}

/** Frees only what this attempt still holds, never a lease that another has taken since. */
export function freeLeases({ store }: Core, id: string): void {
  store.write((tx) => tx.run('DELETE FROM wake_leases WHERE attempt_id = @id', { id }));
}

export function releaseLease(context: Context, input: ReleaseLeaseInput): { released: boolean } {
  const params = { agent: personaOf(context, input.persona).agent, signal: input.signal.toLowerCase() };
  const holder = liveHolders(context).find(({ agent }) => agent === params.agent);
  if (holder && params.signal === EVERY_SIGNAL)
    throw new LegionError(
      'Refused',
      `Only ${holder.host} can release that lease. End the agent's ${holder.purpose} there. If that machine is gone, the lease lapses at ${holder.expires_at}.`,
    );
  return context.store.write((tx) => {
    const { changes } = tx.run(
      'DELETE FROM wake_leases WHERE persona_id = @agent AND signal_id = @signal AND expires_at > @now',
      { ...params, ...times(context) },
    );
    if (changes) tx.changed('wake_leases', params.signal);
    return { released: changes > 0 };
  });
}
