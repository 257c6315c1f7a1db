import { expect, test } from 'vitest';
import { everything } from '../../../../main/core/cluster/rows/index.ts';
import { TRAVELLING } from '../../../../main/core/cluster/rows/parcel.ts';
import { indexDrift } from '../../../../main/core/memory/search-index.ts';
import { HOUR } from '../../../../main/core/platform/clock.ts';
import {
  differences,
  lostWrites,
  noteEdits,
  randomWriter,
  seeded,
  vanished,
} from '../../../support/converge.ts';
import { createNode, meet } from '../../../support/nodes.ts';
import { WRITES } from '../../../support/random-writes.ts';

const SEEDS = [1, 2, 3, 4, 5, 6];

/** Three stores write, and hear of each other late, twice, out of order, or only of a row's last version. */
async function play(seed) {
  const random = seeded(seed);
  const below = (count) => Math.floor(random() * count);
  const nodes = [createNode(), createNode(), createNode()];
  nodes[1].advance(-HOUR);
  await meet(...nodes);
  const without = seed % 2 ? ['rename'] : [];
  const writers = nodes.map(({ core }, index) => randomWriter(core, seed * 10 + index, { without }));
  const onTheWay = nodes.map(() => []);
  const acknowledged = [];
  const edits = new Map();

  function publish(from) {
    const parcels = nodes[from].send(7).map((parcel) => ({ from, ...parcel }));
    for (const [to, queue] of onTheWay.entries()) {
      if (to === from) continue;
      const isReplaced = (old) =>
        parcels.some(({ table, key }) => old.from === from && old.table === table && old.key === key);
      onTheWay[to] = [...queue.filter((old) => !isReplaced(old) || random() < 0.3), ...parcels];
    }
  }
  function deliver(to, count) {
    const queue = onTheWay[to];
    const batch = [];
    while (batch.length < count && queue.length > 0) {
      const at = below(queue.length);
      batch.push(queue[at]);
      if (random() < 0.85) queue.splice(at, 1);
    }
    nodes[to].take(batch);
  }

  for (let step = 0; step < 450; step++) {
    const [at, luck] = [below(3), random()];
    if (luck < 0.6) {
      acknowledged.push(await writers[at]());
      noteEdits(nodes[at].core.store, edits);
    } else if (luck < 0.78) publish(at);
    else deliver(at, 1 + below(60));
  }
  for (const to of onTheWay.keys()) while (onTheWay[to].length > 0) deliver(to, 25);
  await meet(...nodes);
  return { nodes, acknowledged, edits: [...edits.values()] };
}

test.each(SEEDS)(
  'three stores converge, and lose nothing, with seed %i',
  { timeout: 120_000 },
  async (seed) => {
    const { nodes, acknowledged, edits } = await play(seed);
    const joiner = createNode();
    for (const parcels of everything(nodes[2].core)) joiner.take(parcels);
    expect(await differences(nodes[0].core, joiner.core)).toEqual([]);

    const views = [];
    for (const { core, call, count } of [...nodes, joiner]) {
      const { store } = core;
      expect(lostWrites(core, acknowledged)).toEqual([]);
      expect(await call('audit.verify')).toMatchObject({ intact: true });
      expect([count('early_audit'), indexDrift(core)]).toEqual([0, 0]);
      expect(count('reflection_index(\'"#archived"\')')).toBe(
        count('reflections WHERE archived_at NOT NULL'),
      );
      expect(store.number('SELECT total(count) FROM boost_totals')).toBe(count('boosts'));
      const numbers = store.column(
        'SELECT lower(repo) || number FROM issues UNION ALL SELECT lower(repo) || number FROM pulls',
      );
      expect(new Set(numbers).size).toBe(numbers.length);
      const issues = store.all('SELECT repo, number FROM issues ORDER BY id');
      views.push({
        conflicts: (await call('cluster.conflicts', { limit: 1000 })).map(({ host: _, ...rest }) => rest),
        gates: await Promise.all(issues.map((issue) => call('gates.criteria', issue))),
        predictions: store.all('SELECT id, witness_id FROM prediction_states ORDER BY id'),
      });
    }
    for (const view of views.slice(1)) expect(view).toEqual(views[0]);
    // A rename changes what an edit says.
    if (seed % 2) expect(vanished(nodes[0].core.store, edits)).toEqual([]);
  },
);

test('the random writes reach every table that travels whole, but for conflicts, which take two', async () => {
  const node = createNode();
  node.send();
  const write = randomWriter(node.core, 1);
  const tables = new Set();
  for (let round = 0; round < 6; round++) {
    for (const name of Object.keys(WRITES)) await write(name);
    for (const { table } of node.send()) tables.add(table);
  }
  expect(TRAVELLING.filter((table) => !tables.has(table))).toEqual(['usage_samples', 'conflicts']);
});
