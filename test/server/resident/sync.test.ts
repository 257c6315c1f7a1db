import fs from 'node:fs';
import { expect, test } from 'vitest';
import { checkSync } from '../../../main/core/setup/sync-check.ts';
import { createCluster, missingNats } from '../../support/nats.ts';
import { skipWhen } from '../../support/requires.ts';
import { ids } from '../../support/team.ts';
import { eventually } from '../../support/wakes.ts';

skipWhen(missingNats);

test('rows travel both ways between running daemons, from `cluster enable` on', async () => {
  const { node, server } = await createCluster();
  const [a, b] = [await node('a', { cluster: { enabled: false } }), await node('b')];
  const early = await a.reflect('The queue drains slowly on Mondays');
  await Promise.all([a.daemon(), b.daemon()]);
  expect(a.relay.connections()).toBe(0);

  expect(a.box.ok(['cluster', 'enable'])).toContain('Sync is on');
  await eventually(async () => ids(await b.recall({ context: 'queue' })).includes(early));
  const late = await b.post('web', 'The banner is live');
  await eventually(async () => ids(await a.bullpen()).includes(late));

  a.box.ok(['cluster', 'disable']);
  await eventually(() => a.relay.connections() === 0);
  const meanwhile = await a.reflect('The queue was emptied by hand');
  a.box.ok(['cluster', 'init', '--url', server.url]);
  a.box.ok(['cluster', 'enable']);
  await eventually(async () => ids(await b.recall({ context: 'queue' })).includes(meanwhile));
  expect(a.relay.connections()).toBe(0);
});

test('the doctor says how sync stands, and no command opens a connection to a server that hangs', async () => {
  const { node, link } = await createCluster();
  const a = await node('a', { repos: {} });
  const says = (pattern) => eventually(() => Object.values(checkSync(a.core)).join(' ').match(pattern));
  a.relay.stall();
  for (const args of [['post', '--repo', 'api', '--text', 'Hello'], ['cluster', 'enable'], ['doctor']])
    await a.box.start(args).done;
  expect(a.relay.accepted()).toBe(0);
  await says(/^warn .*no daemon/);

  a.relay.cut();
  await a.daemon();
  await says(/^warn Connecting failed.*server runs/);
  a.relay.mend();
  await says(/^ok Syncing through .* 0 changes/);
  expect(a.box.ok(['cluster', 'status'])).toMatch(
    /last error: .*, before this connection: Connecting failed/,
  );
  await (await link()).js.publish('legion.rows.junk', 'hello');
  await says(/^warn Refused 1 message.*Altered/);
  fs.chmodSync(a.paths.clusterToml, 0o644);
  await says(/^warn .*chmod 600/);
  a.settle({ enabled: 'yes' });
  expect(JSON.parse(a.box.legion(['doctor', '--json']).stdout)).toContainEqual(
    expect.objectContaining({
      name: 'sync',
      status: 'fail',
      detail: expect.stringContaining('true or false'),
    }),
  );
});
