// What a machine does next about one lease. Times are milliseconds on this process's monotonic clock, so
// no two clocks are ever compared.

/** A wake and a person's session take an agent's lease. A run is a schedule's or a deferral's. */
export const PURPOSES = ['wake', 'session', 'run'] as const;

/** What a machine wants a lease for. */
export interface Claim {
  /** The agent, or the id of the schedule or deferral. */
  name: string;
  purpose: (typeof PURPOSES)[number];
  /** How long it outlasts its last renewal. The holder says, because machines' settings may differ. */
  ttlMs: number;
}

export interface Lease extends Claim {
  node: string;
  host: string;
}

export interface Standing {
  /** What the server has, and when it lapses unless it is renewed. */
  lease: (Lease & { lapsesAt: number }) | null;
  want: Claim | null;
  /** Whether this connection has written the lease. One from an earlier daemon may have lapsed unseen. */
  isConfirmed: boolean;
  /** Whether all that was done under it has gone out. */
  isSent: boolean;
}

/** `until` is null when only news from the server or a new want can change anything. */
export type Move = { do: 'write'; claim: Claim } | { do: 'release' } | { do: 'wait'; until: number | null };

export function nextMove({ lease, want, isConfirmed, isSent }: Standing, me: string, now: number): Move {
  if (lease?.node !== me) {
    if (lease && lease.lapsesAt > now) return { do: 'wait', until: lease.lapsesAt };
    return want ? { do: 'write', claim: want } : { do: 'wait', until: null };
  }
  // It is not renewed for sending alone, or a machine that cannot send would keep the agent for ever.
  if (!want)
    return isSent || lease.lapsesAt <= now ? { do: 'release' } : { do: 'wait', until: lease.lapsesAt };
  const renewAt = lease.lapsesAt - (lease.ttlMs * 2) / 3;
  const isCurrent = isConfirmed && want.purpose === lease.purpose && renewAt > now;
  return isCurrent ? { do: 'wait', until: renewAt } : { do: 'write', claim: want };
}

/** After an outage its holder needs this long to connect again and renew. */
const RETURN_MS = 30_000;

/** How long a lease has left, when it was `ageMs` old by the server's clock as this machine connected. */
export function timeLeft(ttlMs: number, ageMs: number): number {
  return Math.max(ttlMs - Math.max(0, ageMs), Math.min(ttlMs, RETURN_MS));
}
