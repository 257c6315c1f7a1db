import { JetStreamApiCodes, JetStreamApiError } from '@nats-io/jetstream';
import type { KvEntry } from '@nats-io/kv';
import * as z from 'zod/mini';
import { LIMITS } from '../../agents/watch-limits.ts';
import type { Link } from '../link/connect.ts';
import { blind, seal, unseal } from '../link/seal.ts';
import { type Claim, type Lease, PURPOSES, timeLeft } from './move.ts';

const { fallback, most } = LIMITS.persona_lease_ttl_secs;
/** The bucket's own limit only clears up. A lease lapses by the length that it names. */
const LONGEST_MS = most * 1000;

const leaseShape = z.object({
  name: z.string(),
  purpose: z.enum(PURPOSES),
  ttlMs: z.int().check(z.minimum(1), z.maximum(LONGEST_MS)),
  node: z.string(),
  host: z.string(),
});

/** What cannot be read may be a newer Legion's, so it is respected, and lapses like any other. */
const UNREADABLE: Lease = {
  name: '',
  purpose: 'wake',
  ttlMs: fallback * 1000,
  node: '',
  host: 'an unknown machine',
};

const CONFLICTS: readonly number[] = [
  JetStreamApiCodes.StreamWrongLastSequence,
  JetStreamApiCodes.StreamWrongLastSequenceUnknown,
];

/** A key as the server has it. Revision 0 is a key that it does not have. */
export interface Entry {
  key: string;
  revision: number;
  lease: (Lease & { lapsesAt: number }) | null;
}

export type LeaseBucket = Awaited<ReturnType<typeof openLeases>>;

/** The cluster's leases. Every change names the revision that it replaces, and is refused when another came first. */
export async function openLeases(link: Link) {
  const kv = await link.bucket('leases', LONGEST_MS);
  // NATS tells its time only as the stamp of a message.
  await kv.put('clock', '');
  const openedAt = (await kv.get('clock'))?.created.getTime() ?? 0;
  const opened = performance.now();

  function entryOf({ key, revision, operation, value, created }: KvEntry): Entry {
    if (operation !== 'PUT' || key === 'clock') return { key, revision, lease: null };
    const unsealed = unseal(link.keys, key, value);
    const lease = leaseShape.safeParse(unsealed.ok && unsealed.value).data ?? UNREADABLE;
    const lapsesAt = performance.now() + timeLeft(lease.ttlMs, openedAt - created.getTime());
    return { key, revision, lease: { ...lease, lapsesAt } };
  }

  async function read(key: string): Promise<Entry> {
    const found = await kv.get(key);
    return found ? entryOf(found) : { key, revision: 0, lease: null };
  }

  const unlessConflict = (error: unknown): null => {
    if (error instanceof JetStreamApiError && CONFLICTS.includes(error.code)) return null;
    throw error;
  };

  return {
    read,
    serverTime: () => openedAt + performance.now() - opened,
    keyOf: ({ name, purpose }: Omit<Claim, 'ttlMs'>) =>
      blind(link.keys, purpose === 'run' ? 'run' : 'agent', name),

    /** Takes or renews. Null when the key has moved on. */
    async write({ key, revision }: Entry, lease: Lease): Promise<Entry | null> {
      const lapsesAt = performance.now() + lease.ttlMs;
      const sealed = seal(link.keys, key, leaseShape.parse(lease));
      const next = await kv.put(key, sealed, { previousSeq: revision }).catch(unlessConflict);
      return next === null ? null : { key, revision: next, lease: { ...lease, lapsesAt } };
    },

    /** Does nothing when the key has moved on. */
    async release({ key, revision }: Entry): Promise<void> {
      await kv.delete(key, { previousSeq: revision }).catch(unlessConflict);
    },

    /** Gives every key's state, and then each change, until `signal` aborts. */
    async follow(listener: (entry: Entry) => void, signal: AbortSignal): Promise<void> {
      const entries = await kv.watch();
      const stop = () => entries.stop();
      if (signal.aborted) stop();
      signal.addEventListener('abort', stop, { once: true });
      for await (const entry of entries) listener(entryOf(entry));
    },
  };
}
