import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { addressFor, lastOn, STREAMS } from '../../../../main/core/cluster/link/streams.ts';
import { DAY } from '../../../../main/core/platform/clock.ts';
import { differences } from '../../../support/converge.ts';
import {
  arrived,
  createCluster,
  createLinkedPair,
  missingNats,
  runLink,
  sent,
} from '../../../support/nats.ts';
import { skipWhen } from '../../../support/requires.ts';
import { ids } from '../../../support/team.ts';
import { eventually } from '../../../support/wakes.ts';

skipWhen(missingNats);

/** The server's copy of a reflection, or of a part of it, as a machine sent it. */
async function copyOf(link, node, key, part = 0) {
  return lastOn(link, { ...addressFor(link, { table: 'reflections', key }), node: node.sync().node, part });
}

test('a post that arrives is on the bullpen and searchable, and its expiry, resolution and forget follow', async () => {
  const { a, b } = await createLinkedPair();
  const lapsing = await a.post('api', 'The gateway restarts at noon');
  const ask = await a.signal('api', 'web', 'question', { note: 'Which certificate expires?' });
  const secret = await a.post('api', 'The gateway password is swordfish');
  await arrived(b, secret);
  expect(ids(await b.bullpen())).toEqual(expect.arrayContaining([lapsing, ask, secret]));
  expect(ids(await b.recall({ context: 'gateway' })).sort()).toEqual([lapsing, secret].sort());
  expect(ids(await b.pending('web'))).toEqual([ask]);

  await a.call('team.resolve', { id: ask });
  await b.call('memory.forget', { id: secret });
  await eventually(async () => (await b.pending('web')).length === 0);
  await eventually(async () => (await a.recall({ context: 'swordfish' })).length === 0);
  const [{ expires_at }] = await a.bullpen({ repo: 'newcomer' });
  expect(await b.bullpen({ repo: 'newcomer' })).toMatchObject([{ id: lapsing, expires_at }]);
  b.advance(3 * DAY);
  expect(await b.bullpen({ repo: 'latecomer' })).toEqual([]);
});

test('a new machine gets what was written before sync, with no peer online, and sends none of it back', async () => {
  const { node, link } = await createCluster();
  const [old, fresh] = [await node('old', { repos: {} }), await node('new', { repos: {} })];
  for (let count = 0; count < 520; count++) await old.reflect(`Lesson ${count}`, { force: true });
  expect(old.sync()).toMatchObject({ refilling: true });
  const running = runLink(old);
  await sent(old);
  await running.end();

  runLink(fresh);
  await sent(fresh);
  expect(await differences(old.core, fresh.core)).toEqual([]);
  const subjects_filter = `legion.rows.*.${fresh.sync().node}.*`;
  const { state } = await (await link()).jsm.streams.info(STREAMS.rows, { subjects_filter });
  expect(Object.keys(state.subjects)).toEqual([expect.stringContaining('.mark.')]);
});

test('what is written while cut off is counted, and travels once the link is back', async () => {
  const { a, b } = await createLinkedPair();
  a.relay.cut();
  await a.failure(/Changes wait here/);
  const [ours, theirs] = [await a.reflect('Written in a tunnel'), await b.reflect('Written at the desk')];
  expect(a.sync().unsent).toBeGreaterThan(0);
  a.relay.mend();
  await Promise.all([arrived(b, ours), arrived(a, theirs), sent(a)]);
  expect(a.sync().notice).toBeNull();
});

test('a row larger than a message arrives whole, and a forget takes every part off the server', async () => {
  const { a, b, link, join } = await createLinkedPair({ config: 'max_payload: 4096' });
  const text = 'Größe 漢字 🙂 '.repeat(2000).trim();
  const id = await a.reflect(text);
  await arrived(b, id);
  expect((await b.view(id)).text).toBe(text);
  await b.call('memory.retag', { id, 'set-domain': 'ops' });
  await eventually(async () => (await a.view(id)).domain === 'ops');
  await arrived(await join('c'), id);

  const observer = await link();
  expect(await copyOf(observer, b, id, 3)).not.toBeNull();
  await b.end();
  await a.call('memory.forget', { id });
  await sent(a);
  for (const node of [a, b])
    for (const part of [0, 1, 3]) expect(await copyOf(observer, node, id, part)).toBeNull();
});

test("the server's files hold no text, name or id", async () => {
  const { a, server } = await createLinkedPair();
  const id = await a.post('treasury', 'The vault code is swordfish');
  await sent(a);
  await server.stop();
  const files = fs
    .readdirSync(server.data, { recursive: true, withFileTypes: true })
    .filter((one) => one.isFile());
  const stored = files.map((one) => fs.readFileSync(path.join(one.parentPath, one.name), 'latin1')).join();
  expect(stored).toContain(a.sync().node);
  for (const hidden of ['swordfish', 'treasury', 'reflections', id]) expect(stored).not.toContain(hidden);
});
