import { expect, test } from 'vitest';
import { countUnsent, everything, receive, unsent } from '../../../../main/core/cluster/rows/index.ts';
import { DAY } from '../../../../main/core/platform/clock.ts';
import { newestChange } from '../../../../main/core/store/follow.ts';
import { prune } from '../../../../main/core/watch/upkeep.ts';
import { fillLog } from '../../../support/audit.ts';
import { createNode, createPair, meet } from '../../../support/nodes.ts';
import { addRateLimits } from '../../../support/usage.ts';

/** Changes that are this machine's own affair. */
const pad = ({ core }, count) =>
  core.store.write((tx) =>
    tx.run(
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < @count)
       INSERT INTO changes (table_name, key) SELECT 'sessions', 'one' FROM n`,
      { count },
    ),
  );

test('what was received is not sent on, and a repeat changes nothing', async () => {
  const [a, b] = await createPair();
  await a.post('api', 'News');
  await a.file('It retries');
  const parcels = a.send();
  expect(receive(b.core, parcels).applied).toBe(parcels.length);
  expect(receive(b.core, parcels).applied).toBe(0);
  expect(b.send()).toEqual([]);
});

test('a bad parcel is refused with its reason, and the rest of its batch is taken', async () => {
  const [a, b] = await createPair();
  await a.reflect('Sound');
  fillLog(a.core, 1);
  const parcels = a.send();
  const [note, audit] = ['reflections', 'audit_log'].map((name) =>
    parcels.find(({ table }) => table === name),
  );
  const changed = (parcel, fields) => ({ ...parcel, body: { ...parcel.body, ...fields } });
  const bad = [
    ...['trust', 'autonomy_modes', 'mailboxes', 'wake_requests'].map((table) => [
      { ...note, table },
      /no table .* that travels/,
    ]),
    [{ ...note, body: 'text' }, /not a row/],
    [{ ...note, key: 'other' }, /another row's/],
    [changed(note, { colour: 'red' }), /A newer one may/],
    [changed(note, { hlc: 9e15 }), /too far in the future/],
    [changed(audit, { outcome: 'override' }), /does not match its hash/],
  ];
  const { refused } = receive(b.core, [...bad.map(([parcel]) => parcel), ...parcels]);
  expect(refused.map(({ reason }) => reason)).toEqual(bad.map(([, reason]) => expect.stringMatching(reason)));
  await meet(a, b);
});

test('an audit chain that arrives backwards verifies at every moment', async () => {
  const [a, b] = await createPair();
  fillLog(a.core, 4);
  fillLog(b.core, 1);
  const rows = [];
  for (const parcel of a.send().reverse()) {
    b.take([parcel]);
    const verified = await b.call('audit.verify');
    rows.push(verified.intact && verified.rows);
  }
  expect(rows).toEqual([1, 1, 1, 5]);
});

test('pruning spares an unsent change and an unsent sample, and a pruned sample does not come back', async () => {
  const [a, b] = await createPair();
  const id = await a.reflect('Written while apart');
  for (const percent of [10, 20]) addRateLimits(a.core, { five: [percent] });
  pad(a, 60_000);
  a.advance(30 * DAY);
  prune(a.core, 7);
  const parcels = a.send();
  b.take(parcels);
  expect([b.count(`reflections WHERE id = '${id}'`), b.count('rate_limit_samples')]).toEqual([1, 2]);

  prune(a.core, 7);
  a.take(parcels);
  expect([a.count('changes'), a.count('rate_limit_samples')]).toEqual([50_000, 1]);
});

test('a log that was cut after a very long absence makes everything go, forgets included', async () => {
  const [a, b] = await createPair();
  const forgotten = await a.reflect('Soon forgotten');
  await meet(a, b);
  await a.call('memory.forget', { id: forgotten });
  await a.reflect('Written while apart');
  const cursor = a.core.store.number('SELECT sent_seq FROM origin');
  pad(a, 500_001);
  prune(a.core, 7);
  expect([a.count('changes'), countUnsent(a.core.store, cursor)]).toEqual([50_000, 1]);
  const parcels = a.send();
  expect(parcels).toContainEqual({ table: 'reflections', key: forgotten, body: null });
  b.take(parcels);
  expect(b.core.store.column('SELECT text FROM reflections')).toEqual(['Written while apart']);
});

test('batches are bounded in rows and in bytes, and together they hold every row once', async () => {
  const [a, b] = await createPair();
  const cursor = newestChange(a.core.store);
  for (let n = 0; n < 60; n++) await a.create({ body: `${n} `.padEnd(60_000, 'x') });
  fillLog(a.core, 1100);
  const batches = [...everything(a.core)];
  const first = unsent(a.core, cursor, 500);
  expect(first.upTo).toBeLessThan(cursor + 200);
  for (const parcels of [...batches, first.parcels]) {
    expect(parcels.length).toBeLessThanOrEqual(500);
    expect(JSON.stringify(parcels).length).toBeLessThan(2.2e6);
  }
  expect(batches.flat()).toHaveLength(1 + 60 + a.count('audit_log'));
  await meet(a, b);
  const late = createNode();
  for (const parcels of batches) late.take(parcels);
  expect([late.count('issues'), late.count('audit_log')]).toEqual([60, a.count('audit_log')]);
});
