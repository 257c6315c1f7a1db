import { expect, test } from 'vitest';
import { readLinkState } from '../../../../main/core/cluster/link/state.ts';
import { createCluster, missingNats, runLink } from '../../../support/nats.ts';
import { skipWhen } from '../../../support/requires.ts';
import { eventually } from '../../../support/wakes.ts';

skipWhen(missingNats);

/** Runs one job as the resident process would, and counts its starts and ends. */
function runJob(node, work = async () => {}) {
  const counts = { started: 0, ended: 0 };
  const job = async (link, signal) => {
    await work(link);
    counts.started += 1;
    if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve));
    counts.ended += 1;
  };
  return { counts, ...runLink(node, { Testing: job }) };
}

test('a job runs while there is a connection, and again with the next', async () => {
  const node = await (await createCluster()).node('a');
  const { counts } = runJob(node, async (link) => (await link.bucket('test', 60_000)).put('k', 'v'));
  await eventually(() => counts.started === 1);
  node.relay.cut();
  await eventually(() => counts.ended === 1);
  expect(readLinkState(node.core.store).pid).toBeNull();
  node.relay.mend();
  await eventually(() => counts.started === 2);
  node.settle({ enabled: false });
  await eventually(() => counts.ended === 2 && node.relay.connections() === 0);
});

test('a job that fails is told once and started again', async () => {
  const node = await (await createCluster()).node('a');
  let failures = 0;
  const { counts, lines } = runJob(node, async () => {
    if (failures++ < 2) throw new Error('no luck');
  });
  await eventually(() => counts.started === 1);
  expect(lines.filter((line) => line.includes('Testing failed'))).toHaveLength(1);
  expect(node.sync().last_error.message).toContain('no luck');
});

test('a server that never greets is hung up on when the process stops', async () => {
  const node = await (await createCluster()).node('a');
  node.relay.stall();
  const { end } = runJob(node);
  await eventually(() => node.relay.connections() === 1);
  await end();
  expect(node.sync().last_error).toBeNull();
  await eventually(() => node.relay.connections() === 0, 1500);
});
