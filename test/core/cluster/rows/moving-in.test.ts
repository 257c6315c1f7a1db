import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { DAY } from '../../../../main/core/platform/clock.ts';
import { createLegionDb, oldTime } from '../../../support/legion-db.ts';
import { createNode, createPair, meet } from '../../../support/nodes.ts';

/** A legion.db that several stores can move in. */
function createOld({ box }) {
  const old = createLegionDb(box.data);
  return {
    ...old,
    merged: (target_ref) =>
      old.insert('audit_log', {
        ...{ id: v7(), timestamp: oldTime(-DAY), agent: 'api', action: 'merge', outcome: 'success' },
        ...{ target_type: 'pr', target_ref, source_type: 'github' },
      }),
    moveInto: (node) => node.call('transfer.from-legion', { path: old.file }),
  };
}

const merges = ({ core }) =>
  core.store.column("SELECT target_ref FROM audit_log WHERE action = 'merge'").sort();

test('two machines that moved in the same legion.db have its notes once, and all of both audit chains', async () => {
  const [a, b] = await createPair();
  const old = createOld(a);
  old.reflect('Retries need jitter', { recall_count: 2, last_recalled_at: oldTime(-DAY) });
  old.post('api', 'Settled long ago', { resolved_at: oldTime(-DAY) });
  old.merged('7');
  await old.moveInto(a);
  old.merged('8');
  await old.moveInto(b);
  await b.call('issues.create', { repo: 'api', title: 'Filed after moving in' });

  await meet(a, b);
  for (const node of [a, b]) {
    expect([node.count('reflections'), node.count('resolutions'), node.count('early_audit')]).toEqual([
      2, 1, 0,
    ]);
    expect(node.core.store.number('SELECT total(count) FROM boost_totals')).toBe(2);
    expect(merges(node)).toEqual(['7', '7', '8']);
    expect(await node.call('audit.verify')).toMatchObject({ intact: true });
  }
});

test("audit rows that came with another machine's move are not moved in again", async () => {
  const [a, b] = [createNode(), createNode()];
  const old = createOld(a);
  old.merged('7');
  await old.moveInto(a);
  await meet(a, b);
  old.merged('8');
  await old.moveInto(b);
  await meet(a, b);
  expect((await old.moveInto(a)).changed).toBe(0);
  expect(merges(a)).toEqual(['7', '8']);
});
