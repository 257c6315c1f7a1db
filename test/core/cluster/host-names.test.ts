import { expect, test } from 'vitest';
import { HOUR } from '../../../main/core/platform/clock.ts';
import { spentQuota } from '../../../main/core/usage/quota.ts';
import { createPair, meet } from '../../support/nodes.ts';
import { addPeer } from '../../support/peers.ts';
import { addHealth, addRateLimits } from '../../support/usage.ts';

test('a machine that takes another name keeps its samples, and leaves no host behind', async () => {
  const [a, b] = await createPair();
  const { core, call } = a;
  await call('cluster.init', { name: 'vm' });
  addHealth(core, 5);
  addRateLimits(core, { five: [100, HOUR] });
  addPeer(core, 'vm', { five: 50, cpu: 70 });
  await meet(a, b);

  await call('cluster.init', { name: 'studio' });
  expect(spentQuota(core, 99)).toMatchObject({ percent: 100 });
  expect(await call('mesh.headroom')).toMatchObject([{ hostname: 'vm' }, { hostname: 'studio' }]);
  expect(await call('health.current', { 'all-hosts': true })).toMatchObject([
    { hostname: 'studio', pressure: 5 },
  ]);
  await meet(a, b);
  expect(b.core.store.column('SELECT hostname FROM rate_limit_samples')).toEqual(['studio']);
});
