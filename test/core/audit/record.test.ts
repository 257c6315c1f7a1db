import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { agent } from '../../support/core.ts';
import { createTeam } from '../../support/team.ts';

test('retagging, archiving and deleting are audited, with who did it and without the text', async () => {
  const { core, reflect, call } = createTeam();
  const id = await reflect('confidential');
  await call('memory.retag', { id, 'set-domain': 'auth' }, agent('web'));
  await call('memory.forget', { id, persist: true });
  await call('memory.forget', { id });
  const rows = core.store.all('SELECT * FROM audit_log ORDER BY seq');
  expect(rows).toMatchObject([
    {
      actor: 'agent:web',
      agent: 'api',
      action: 'retag-reflection',
      target_ref: id,
      details: '{"from":null,"to":"auth"}',
    },
    { actor: 'operator', action: 'archive-reflection', outcome: 'success' },
    { actor: 'operator', action: 'delete-reflection' },
  ]);
  expect(JSON.stringify(rows)).not.toContain('confidential');
});

test("each row's hash covers its columns and the row before it", async () => {
  const { core, reflect, call } = createTeam();
  for (const text of ['one', 'two']) await call('memory.forget', { id: await reflect(text) });
  const rows = core.store.all('SELECT * FROM audit_log ORDER BY seq');
  expect(rows).toHaveLength(2);
  for (const [n, { seq: _, hash: stored, ...columns }] of rows.entries()) {
    expect(stored).toBe(hash('sha256', JSON.stringify([rows[n - 1]?.hash ?? '', ...Object.values(columns)])));
  }
});
