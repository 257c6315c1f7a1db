import fs from 'node:fs';
import { expect, test } from 'vitest';
import { STREAMS } from '../../../../main/core/cluster/link/streams.ts';
import { backUp } from '../../../../main/core/store/migrate.ts';
import { recordRateLimits } from '../../../../main/core/usage/rate-limits.ts';
import { differences } from '../../../support/converge.ts';
import { arrived, createLinkedPair, missingNats, runLink, sent } from '../../../support/nats.ts';
import { skipWhen } from '../../../support/requires.ts';
import { eventually } from '../../../support/wakes.ts';
import { bodyOf } from '../../../support/work.ts';

skipWhen(missingNats);

const agree = (one, other) => eventually(async () => (await differences(one.core, other.core)).length === 0);

test('a server that lost its data is filled again, with the rows of a machine that is gone too', async () => {
  const { a, b, server, join } = await createLinkedPair();
  const id = await b.reflect('From a laptop that was sold');
  await arrived(a, id);
  await b.end();
  await server.kill();
  server.wipe();
  await server.start();
  await arrived(await join('c'), id);
  expect(a.sync().notice.message).toContain('no longer had');
});

test('a server that is set back to a backup loses nothing, though it gives old places to new messages', async () => {
  const { a, b, server, join } = await createLinkedPair();
  const backup = `${server.data}.backup`;
  await server.stop();
  fs.cpSync(server.data, backup, { recursive: true });
  await server.start();
  const dropped = await a.reflect('Written after the backup');
  await arrived(b, dropped);
  await Promise.all([a.end(), b.end(), server.stop()]);
  server.wipe();
  fs.renameSync(backup, server.data);
  await server.start();

  const c = await join('c');
  for (let count = 0; count < 10; count++) await c.reflect(`Lesson ${count}`, { force: true });
  await sent(c);
  for (const node of [a, b]) runLink(node);
  await arrived(c, dropped);
  await Promise.all([agree(a, c), agree(b, c)]);
});

test('an idle machine notices a stream that was emptied, when it next sends a sample', async () => {
  const { a, link, join } = await createLinkedPair();
  const id = await a.reflect('Written before the purge');
  await sent(a);
  await (await link()).jsm.streams.purge(STREAMS.rows);
  const limits = {
    five_hour_pct: 10,
    five_hour_resets_at: null,
    seven_day_pct: null,
    seven_day_resets_at: null,
  };
  recordRateLimits(a.core, { ...limits, session_id: 'session', model: null });
  await arrived(await join('c'), id);
});

test.each([
  ['consumer', ({ consumers }, node) => consumers.delete(STREAMS.rows, node)],
  ['stream', ({ streams }) => streams.delete(STREAMS.rows)],
])('a deleted %s is made again', async (_, remove) => {
  const { a, b, link } = await createLinkedPair();
  await remove((await link()).jsm, b.sync().node);
  await arrived(b, await a.reflect('Written after the deletion'));
});

test('a restored store gets back what it wrote since, and what was forgotten since stays forgotten', async () => {
  const { a, b, join } = await createLinkedPair();
  const forgotten = await a.reflect('The password is swordfish');
  const before = a.sync().node;
  a.box.ok(['backup']);
  const later = await a.reflect('Written after the backup');
  await a.call('memory.forget', { id: forgotten });
  await sent(a);

  a.box.legion(['doctor', '--restore', 'latest']);
  expect(a.sync().node).not.toBe(before);
  await arrived(a, later);
  await arrived(b, await a.reflect('Written after the restore'));
  const c = await join('c');
  await Promise.all([agree(a, b), agree(a, c)]);
  expect(await a.recall({ context: 'swordfish' })).toEqual([]);
});

/** A machine that starts from a copy of another's store. */
async function copyOf(original, cluster) {
  const copy = await cluster.node('copy', { repos: {} });
  copy.core.store.close();
  for (const suffix of ['', '-wal', '-shm']) fs.rmSync(copy.paths.store + suffix, { force: true });
  backUp(original.paths.store, copy.paths.store);
  return copy;
}

test('a copied store is a node of its own from its first write, so the audit log does not fork', async () => {
  const { a, b, ...cluster } = await createLinkedPair();
  const [before, copy] = [a.sync().node, await copyOf(a, cluster)];
  for (const one of [a, copy])
    await one.call('issues.create', { repo: 'api', title: `From ${one.name}`, body: bodyOf('It works') });
  runLink(copy);
  await Promise.all([agree(a, b), agree(a, copy)]);
  expect(a.sync()).toMatchObject({ node: before, refusals: [] });
  expect(copy.core.store.column('SELECT title FROM issues ORDER BY title')).toEqual(['From a', 'From copy']);
  expect(await copy.call('audit.verify')).toMatchObject({ intact: true });
});

test.each(['running', 'stopped'])(
  'a clone of the disk of a %s machine is told from it by the server',
  async (state) => {
    const { a, b, ...cluster } = await createLinkedPair();
    const clone = await copyOf(a, cluster);
    clone.core.store.write((tx) => tx.run('UPDATE origin SET id = @node', { node: a.sync().node }));
    if (state === 'stopped') await a.end();
    const [ours, theirs] = [await a.reflect('From the original'), await clone.reflect('From the clone')];
    runLink(clone);
    await arrived(b, theirs);
    if (state === 'stopped') runLink(a);

    await Promise.all([arrived(clone, ours), arrived(a, theirs)]);
    await eventually(() => clone.sync().node !== a.sync().node);
    const c = await cluster.join('c');
    await Promise.all([a, b, clone].map((one) => agree(one, c)));
  },
);

test('a full stream drops nothing: the cause is shown, and rows wait until there is room', async () => {
  const { a, b, link, join } = await createLinkedPair();
  const first = await a.reflect('Written while there was room');
  await sent(a);
  const { streams } = (await link()).jsm;
  await streams.update(STREAMS.rows, { max_bytes: (await streams.info(STREAMS.rows)).state.bytes + 5000 });
  const waiting = await a.reflect('Too long to fit. '.repeat(1000));
  expect(await a.failure(/maximum bytes/)).toContain("Raise JetStream's limits");
  expect(a.sync().unsent).toBeGreaterThan(0);
  await streams.update(STREAMS.rows, { max_bytes: -1 });
  await Promise.all([arrived(b, waiting), arrived(await join('c'), first)]);
});

test('a full server is shown as that, and takes the rows once it has more room', async () => {
  const options = { config: 'jetstream { max_file_store: 40000 }' };
  const { a, b, server } = await createLinkedPair(options);
  const last = await a.reflect('It fills the disk. '.repeat(2500));
  await a.failure(/Raise JetStream's limits/);
  await server.stop();
  await server.start({ config: '' });
  await arrived(b, last);
  await agree(a, b);
});
