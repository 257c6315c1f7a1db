import { WATCH } from '../../agents/names.ts';
import type { Context, Core } from '../../operation/context.ts';
import { LegionError, messageOf } from '../../platform/errors.ts';
import { markShared } from '../../store/outbox.ts';
import { Batch, type Received } from './batch.ts';
import { isDeleted } from './deletions.ts';
import type { Parcel } from './parcel.ts';
import { unpack } from './unpack.ts';

/** Merges rows from other machines, in any order and any number of times. It may run inside the caller's transaction. */
export function receive(core: Core, parcels: readonly Parcel[]): Received {
  const { store } = core;
  const received: Received = { applied: 0, refused: [] };
  const checked = parcels.flatMap((parcel) => {
    try {
      return parcel.body === null ? [] : [unpack(store, parcel)];
    } catch (error) {
      if (!(error instanceof LegionError && error.code === 'InvalidInput')) throw error;
      received.refused.push({ table: parcel.table, key: parcel.key, reason: messageOf(error) });
      return [];
    }
  });
  if (checked.length === 0) return received;

  store.write((tx) => {
    markShared(core);
    // First, so that what the merge itself writes counts as later than all of it.
    const latest = checked.reduce((most, { row }) => Math.max(most, Number(row.hlc ?? 0)), 0);
    tx.run('UPDATE origin SET hlc = max(hlc, @latest)', { latest });
    const context: Context = { ...core, actor: { kind: 'agent', name: WATCH, sessionId: null }, notice() {} };
    const batch = new Batch(
      { context, tx, isDeleted: (_, id) => isDeleted(store, id), clash() {} },
      received,
    );
    for (const incoming of checked) batch.take(incoming);
    batch.finish();
  });
  return received;
}
