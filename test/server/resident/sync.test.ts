import { expect, test } from 'vitest';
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
