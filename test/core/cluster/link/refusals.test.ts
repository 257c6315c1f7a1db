import { expect, test } from 'vitest';
import { FORMAT, seal } from '../../../../main/core/cluster/link/seal.ts';
import { saveLinkState } from '../../../../main/core/cluster/link/state.ts';
import { addressFor, lastOn, STREAMS, subjectOf } from '../../../../main/core/cluster/link/streams.ts';
import { arrived, createLinkedPair, missingNats, newSecret, runLink, sent } from '../../../support/nats.ts';
import { skipWhen } from '../../../support/requires.ts';
import { eventually } from '../../../support/wakes.ts';

skipWhen(missingNats);

const refused = (node, kind) => eventually(() => node.sync().refusals.find((one) => one.kind === kind));

test('a machine with the wrong key is refused and stops nobody, and catches up once its key is mended', async () => {
  const { a, b, join, secret } = await createLinkedPair();
  const stranger = await join('stranger', { secret: newSecret() });
  const theirs = await stranger.reflect('Sealed with another key');
  await sent(stranger);
  const ours = await a.reflect('Sealed with ours');
  await arrived(b, ours);
  expect(await refused(b, 'wrong-key')).toMatchObject({ node: stranger.sync().node });
  await refused(stranger, 'wrong-key');
  expect(await b.recall({ context: 'another' })).toEqual([]);

  await stranger.call('cluster.init', { key: secret, force: true });
  await Promise.all([arrived(stranger, ours), arrived(b, theirs), arrived(a, theirs)]);
  await sent(stranger);
  const late = await join('late');
  await arrived(late, theirs);
  await eventually(() => [a, b, stranger, late].every((node) => node.sync().refusals.length === 0));
});

test.each([
  ['its text', 40, 'tampered'],
  ['its format', 0, 'tampered'],
  ['the id of its key', 1, 'wrong-key'],
])('a message altered in %s is refused, and its owner sends the row again', async (_, at, kind) => {
  const { a, b, link } = await createLinkedPair();
  await b.end();
  const key = await a.reflect('Deploy on Fridays');
  await sent(a);
  await a.end();
  const editor = await link(a.sync().node);
  const { subject, data } = await lastOn(editor, addressFor(editor, { table: 'reflections', key }));
  data[at] ^= 2;
  await editor.js.publish(subject, data);

  runLink(b);
  expect(await refused(b, kind)).toMatchObject({ node: a.sync().node, count: 1 });
  expect(await b.recall({ context: 'Fridays' })).toEqual([]);
  runLink(a);
  await refused(a, 'tampered');
  await arrived(b, key);
});

test('junk, a moved message and a row of an unknown table are refused, and what follows arrives', async () => {
  const { a, b, link } = await createLinkedPair();
  const other = await link();
  const parcel = { table: 'horoscopes', key: '1', body: { id: '1' } };
  const subject = subjectOf(addressFor(other, parcel));
  await other.js.publish(subject, seal(other.keys, subject, parcel));
  await other.js.publish('legion.rows.junk', 'hello');
  await other.js.publish('legion.rows.moved', seal(other.keys, subject, parcel));
  await arrived(b, await a.reflect('Written after the junk'));
  expect(await refused(b, 'tampered')).toMatchObject({ node: 'unknown', count: 2 });
  expect((await refused(b, 'bad-row')).reason).toContain('horoscopes');
});

test('a newer format is refused, and the stream is read again after an upgrade', async () => {
  const { a, b, link } = await createLinkedPair();
  const newer = await link();
  const subject = subjectOf(addressFor(newer, { table: 'reflections', key: '1' }));
  const { seq } = await newer.js.publish(subject, seal(newer.keys, subject, {}, FORMAT + 1));
  await arrived(b, await a.reflect('Written after it'));
  expect((await refused(b, 'newer-format')).reason).toContain('Upgrade this machine');
  await b.reflect('So that its mark is past the message');
  await sent(b);

  const startOfReading = async () => {
    const running = runLink(b);
    await sent(b);
    await running.end();
    return (await newer.jsm.consumers.info(STREAMS.rows, b.sync().node)).config.opt_start_seq;
  };
  await b.end();
  expect(await startOfReading()).toBeGreaterThan(seq);
  saveLinkState(b.core, { reader: 'an older Legion' });
  expect(await startOfReading()).toBe(1);
  expect(b.sync().refusals).toMatchObject([{ kind: 'newer-format', count: 1 }]);
});
