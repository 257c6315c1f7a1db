import { expect, test } from 'vitest';
import { gateStanding, isPassing, SIMPLIFY } from '../../../../main/core/quality/standing.ts';
import { createLegionDb, oldTime } from '../../../support/legion-db.ts';
import { createQuality } from '../../../support/quality.ts';
import { createMover } from '../../../support/transfer.ts';

function createScene() {
  const quality = createQuality();
  quality.watch({ api: '' });
  const old = createLegionDb(`${quality.box.home}/old`);
  const commit_hash = quality.commit({ 'a.ts': '1' });
  return {
    ...quality,
    old,
    standing: () => gateStanding(quality.core, { repo: 'api', commit: commit_hash, skill: SIMPLIFY }),
    gate: (rest) =>
      old.add('quality_gates', { branch: 'feature', commit_hash, skill: SIMPLIFY, result: 'clean', ...rest }),
    async bringIn() {
      const { tables } = await quality.call('transfer.from-legion', { path: old.file });
      return tables.filter(({ table }) => table.startsWith('quality'));
    },
  };
}

test('a gate goes to the repo that has its commit, or logged it, and a later void follows', async () => {
  const { old, gate, bringIn, standing, call } = createScene();
  const [logged, lost] = ['a'.repeat(40), 'b'.repeat(40)];
  const details = JSON.stringify({ post_sha: logged });
  old.insert('audit_log', {
    id: 'c0',
    timestamp: oldTime(),
    agent: 'web',
    action: 'commit',
    outcome: 'success',
    details,
  });
  gate();
  const earned = gate({ provenance: 'validated' });
  for (const commit_hash of [logged, lost]) gate({ commit_hash });
  gate({ result: 'perhaps' });
  expect(await bringIn()).toMatchObject([{ added: 4, skipped: 1 }]);
  expect((await call('quality.list', { 'all-repos': true })).map(({ repo }) => repo)).toEqual([
    'unknown',
    'web',
    'api',
    'api',
  ]);
  expect(isPassing(SIMPLIFY, standing())).toBe(true);

  old.update('quality_gates', earned.id, { voided_at: oldTime(), void_reason: 'Made up' });
  expect(await bringIn()).toMatchObject([{ added: 0, updated: 1, known: 3 }]);
  expect(standing()).toMatchObject({ state: 'clean', provenance: 'asserted' });
  expect(isPassing(SIMPLIFY, standing())).toBe(false);
  expect(await bringIn()).toMatchObject([{ updated: 0, known: 4 }]);
});

test('a pending finding still blocks, until it is settled there', async () => {
  const { old, gate, bringIn, reviewRefusal, review, findings } = createScene();
  const {
    id: gate_id,
    commit_hash: origin_commit,
    skill,
  } = gate({ skill: 'legion-review', result: 'issues' });
  const raised = { gate_id, origin_commit, skill, branch: 'feature', file: 'a.ts', summary: 'Slow' };
  const { id } = old.add('quality_gate_findings', { ...raised, severity: 'medium', status: 'pending' });
  await bringIn();
  expect(await reviewRefusal('clean')).toContain(`${id} MED a.ts: Slow`);
  old.update('quality_gate_findings', id, { status: 'dispositioned', disposition_reason: 'Fast enough' });
  await bringIn();
  await review('clean');
  expect(await findings()).toMatchObject([{ disposition_reason: 'Fast enough', settled_by: 'imported' }]);
});

test('an old verify row is listed and can be exported, but lets no issue close', async () => {
  const { old, gate, file, closeRefusal, call, box } = createScene();
  const number = await file('It works');
  gate({ skill: `legion-verify:issue-api#${number}`, details: '{"ac_source":"issue","results":3}' });
  const { notes } = await call('transfer.from-legion', { path: old.file });
  expect(notes).toContainEqual(expect.stringContaining('Verify open issues again'));
  expect(await call('quality.list', { skill: 'legion-verify' })).toMatchObject([{ result: 'clean' }]);
  expect(await closeRefusal(number)).toMatch(/no verify verdict/);
  const to = createMover();
  await to.importFile((await call('transfer.export', { output: `${box.home}/all.jsonl` })).file);
  expect(to.count('gates')).toBe(1);
});
