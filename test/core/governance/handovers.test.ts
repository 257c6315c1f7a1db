import { expect, test, vi } from 'vitest';
import { personaOf } from '../../../main/core/agents/personas.ts';
import { handOverWall } from '../../../main/core/governance/handovers/hand-over.ts';
import { HOUR } from '../../../main/core/platform/clock.ts';
import { wakeSignals } from '../../../main/core/watch/signals.ts';
import { AGENT, createCapable, FILES, FOLDER } from '../../support/capabilities.ts';

async function handedOver(file = 'data.db') {
  const capable = await createCapable();
  await capable.trust();
  const { handover } = (await capable.run('drop', [`file=${file}`], { yes: true })).value;
  return { ...capable, handover, id: handover.id };
}

test('a destructive action waits for the operator, runs once, and its answer wakes the agent', async () => {
  const { core, handover, id, run, exists, needs, attempt, call } = await handedOver();
  expect(handover.line).toBe(`node ${FOLDER}/files.mjs drop data.db`);
  await run('drop', ['--file', 'data.db']);
  expect(await needs()).toMatchObject([{ id, kind: 'handover', headline: 'api asks you to run db drop' }]);
  expect((await attempt('queue.approve', { id }, AGENT)).error.code).toBe('OperatorOnly');
  expect((await attempt('handovers.dismiss', { id }, AGENT)).error.code).toBe('OperatorOnly');
  expect(exists('data.db')).toBe(true);

  const replies = await Promise.all([1, 2].map(() => attempt('queue.approve', { id })));
  expect(replies).toMatchObject([
    { value: { state: 'done', run: { stdout: 'drop done\n' } } },
    { ok: false },
  ]);
  expect([exists('data.db'), await needs()]).toEqual([false, []]);
  expect(wakeSignals(core, personaOf(core, 'api'))).toMatchObject([
    { kind: 'answer', note: expect.stringContaining('ran db drop, and it succeeded') },
  ]);
  expect((await call('team.pending', { repo: 'api' })).asks).toEqual([]);
});

test('a failure is reported as one', async () => {
  const { id, call, told } = await handedOver('missing.db');
  expect(await call('queue.approve', { id })).toMatchObject({
    state: 'failed',
    run: { stderr: expect.stringContaining('ENOENT') },
  });
  expect(told()).toEqual([expect.stringContaining('it exited with 1')]);
});

test('what was handed over does not run once its capability is revoked or edited, even if that is trusted', async () => {
  const { id, write, trust, attempt, call, exists, told } = await handedOver();
  await call('trust.revoke', { repo: 'api', subject: 'db' });
  expect((await attempt('queue.approve', { id })).error.code).toBe('Untrusted');
  write('files.mjs', `${FILES['files.mjs']}// More\n`);
  await trust();
  expect((await attempt('queue.approve', { id })).error.message).toContain(
    'changed since this was handed over',
  );
  await call('queue.reject', { id, reason: 'Keep it' });
  expect([exists('data.db'), told()]).toEqual([
    true,
    [expect.stringContaining('which did not run. Keep it')],
  ]);
});

test('a run that was cut off comes back to be dismissed, and never runs again', async () => {
  const { core, id, needs, attempt, call, advance, told, exists } = await handedOver();
  const { run } = await call('capabilities.run', {
    repo: 'api',
    capability: 'db',
    action: 'echo',
    args: ['text=a'],
  });
  core.store.write((tx) => {
    tx.run("UPDATE capability_runs SET state = 'running'");
    tx.run("UPDATE handovers SET state = 'running', run_id = @id", { id: run.id });
  });
  expect(await needs()).toEqual([]);
  advance(HOUR);
  expect(await call('queue.list')).toMatchObject([{ id, run: { state: 'interrupted' } }]);
  expect((await attempt('queue.approve', { id })).error.code).toBe('Refused');
  await call('handovers.dismiss', { id });
  expect([exists('data.db'), told()]).toEqual([true, [expect.stringContaining('cut off')]]);
});

test('a wall that is filed while Needs you is being read does not show as a question', async () => {
  const { core, needs } = await createCapable();
  const all = core.store.all.bind(core.store);
  const reading = vi.spyOn(core.store, 'all').mockImplementation((sql, params) => {
    const rows = all(sql, params);
    if (sql.includes('FROM handovers')) {
      reading.mockRestore();
      handOverWall({ ...core, actor: AGENT }, { repo: 'api', line: 'Sign in' });
    }
    return rows;
  });
  expect(await needs()).toEqual([]);
  expect(await needs()).toMatchObject([{ kind: 'handover' }]);
});

test('a wall is one item, outlasts other talk, and holds the turn neither before nor after its answer', async () => {
  const { call, needs, session, told } = await createCapable();
  const wall = { repo: 'api', line: 'Sign in to the console' };
  const { id } = await call('handovers.wall', wall, AGENT);
  await call('handovers.wall', wall, AGENT);
  expect((await session.send('Stop'))?.decision).toBeUndefined();
  await call('team.signal', { to: 'api', verb: 'info', note: 'Back soon' });
  expect(await needs()).toMatchObject([{ id, kind: 'handover', summary: wall.line }]);

  await call('queue.approve', { id, reason: 'Use the first tab' });
  expect(told().at(-1)).toBe(
    '@api answer:done -- The operator has dealt with "Sign in to the console". Use the first tab',
  );
  expect([await needs(), (await call('team.pending', { repo: 'api' })).asks]).toEqual([[], []]);
});
