import { expect, test } from 'vitest';
import { freeLeases, renewLeases, takeLeases } from '../../../main/core/watch/leases.ts';
import { agent } from '../../support/core.ts';
import { createTeam } from '../../support/team.ts';

const wake = (id) => ({ id, agent: 'api', signal_ids: ['s1'] });
const lease = { persona: 'api', signal: 's1' };

test('a renewal keeps a lease, but none revives an expired one, and list and release agree that it is gone', async () => {
  const { core, call, advance } = createTeam();
  takeLeases(core, wake('one'), 600);
  advance(500_000);
  renewLeases(core, 'one', 600);
  advance(500_000);
  expect(await call('watch.leases')).toMatchObject([{ persona_id: 'api', signal_id: 's1' }]);

  advance(200_000);
  renewLeases(core, 'one', 600);
  expect(await call('watch.leases')).toEqual([]);
  expect(await call('watch.releaseLease', lease)).toEqual({ released: false });
});

test("a wake that lost its lease does not free the next holder's, and only the operator does", async () => {
  const { core, call, refusal } = createTeam();
  takeLeases(core, wake('one'), 600);
  takeLeases(core, wake('two'), 600);
  freeLeases(core, 'one');
  expect(await refusal('watch.releaseLease', lease, agent('api'))).toContain('OperatorOnly');
  expect(await call('watch.releaseLease', lease)).toEqual({ released: true });
});
