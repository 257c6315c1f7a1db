import { expect } from 'vitest';
import { everything, receive, unsent } from '../../main/core/cluster/rows/index.ts';
import { HOUR } from '../../main/core/platform/clock.ts';
import { newestChange } from '../../main/core/store/follow.ts';
import { differences } from './converge.ts';
import { createShelf } from './documents.ts';

/** A store in a cluster that has no server: a test carries its parcels. `node` is a `createCore` or more. */
export function createNode(node = createShelf()) {
  const { core } = node;
  const moveCursor = (seq) => core.store.write((tx) => tx.run('UPDATE origin SET sent_seq = @seq', { seq }));
  return {
    ...node,
    /** What it has to send, as JSON would carry it. The first time, that is everything. */
    send(limit = 100) {
      const parcels = [];
      let [cursor] = core.store.column('SELECT sent_seq FROM origin');
      if (cursor === null) {
        cursor = newestChange(core.store);
        parcels.push(...[...everything(core)].flat());
      }
      while (cursor < newestChange(core.store)) {
        const batch = unsent(core, cursor, limit);
        parcels.push(...batch.parcels);
        cursor = batch.upTo;
      }
      moveCursor(cursor);
      return JSON.parse(JSON.stringify(parcels));
    },
    /** Receives parcels that are all sound. */
    take: (parcels) => expect(receive(core, parcels).refused).toEqual([]),
    count: (from) => core.store.number(`SELECT count(*) FROM ${from}`),
    conflicts: async () =>
      (await node.call('cluster.conflicts')).map(({ field, lost, kept }) => `${field}: ${lost} < ${kept}`),
  };
}

/** Passes parcels round until nobody has any, and checks that the stores then agree. */
export async function meet(...nodes) {
  for (let round = 0; ; round++) {
    expect(round, 'The stores do not come to rest').toBeLessThan(20);
    const sent = nodes.map((node) => node.send());
    if (sent.flat().length === 0) break;
    for (const [index, node] of nodes.entries()) node.take(sent.toSpliced(index, 1).flat());
  }
  for (const other of nodes.slice(1)) expect(await differences(nodes[0].core, other.core)).toEqual([]);
}

/** Two stores that are in a cluster already. The second's clock is an hour ahead, so its edits count as later. */
export async function createPair(first = createShelf()) {
  const pair = [createNode(first), createNode()];
  pair[1].advance(HOUR);
  await meet(...pair);
  return pair;
}
