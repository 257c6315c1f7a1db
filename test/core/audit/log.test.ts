import { describe, expect, test } from 'vitest';
import { CHAINED } from '../../../main/core/audit/chain.ts';
import { DAY } from '../../../main/core/platform/clock.ts';
import { fillLog, tamper } from '../../support/audit.ts';
import { agent, createCore } from '../../support/core.ts';

function createLog(rows, vary) {
  const made = createCore();
  fillLog(made.core, rows, vary);
  const rowsOf = async (filters) => (await made.call('audit.list', filters)).rows.map(({ row }) => row);
  return { ...made, rowsOf, verify: (input) => made.call('audit.verify', input) };
}

describe('verify', () => {
  test('an empty log is intact, and so is a long one with any text in it', async () => {
    const { core, verify } = createLog(0);
    expect(await verify()).toEqual({ intact: true, rows: 0, head: null, breach: null });
    fillLog(core, 5003, () => ({ targetRef: 'half \ud83d', details: { reason: '缓\0\ud83d' } }));
    expect(await verify()).toMatchObject({ intact: true, rows: 5003 });
  });

  test.each([...CHAINED, 'hash'])('names the first row whose %s was edited', async (column) => {
    const { core, verify } = createLog(5);
    tamper(core, `UPDATE audit_log SET ${column} = seq + 10 WHERE seq IN (3, 4)`);
    expect(await verify()).toMatchObject({ intact: false, rows: 2, breach: { kind: 'altered', row: 3 } });
  });

  test.each([
    ['the first row', 'seq = 1', { kind: 'removed', row: 1 }],
    ['rows in the middle', 'seq IN (2, 3)', { kind: 'removed', row: 2 }],
    ['the last row', 'seq = 5', { kind: 'cut-off', row: 5 }],
    ['every row', 'true', { kind: 'cut-off', row: 1 }],
  ])('notices that %s went, also once more is logged', async (_what, where, breach) => {
    const { core, verify } = createLog(5);
    tamper(core, `DELETE FROM audit_log WHERE ${where}`);
    expect((await verify()).breach).toMatchObject(breach);
    fillLog(core, 1);
    expect((await verify()).breach).toMatchObject({ kind: 'removed', row: breach.row });
  });

  test('a head that was kept elsewhere shows a log that was neatly cut back', async () => {
    const { core, verify } = createLog(5);
    const { head } = await verify();
    fillLog(core, 1);
    expect((await verify({ head })).intact).toBe(true);
    tamper(core, 'DELETE FROM audit_log WHERE seq > 3');
    tamper(core, "UPDATE sqlite_sequence SET seq = 3 WHERE name = 'audit_log'");
    expect((await verify()).intact).toBe(true);
    expect((await verify({ head })).breach.kind).toBe('rewritten');
  });
});

test('filters combine, in any letter case', async () => {
  const odd = {
    2: { agent: 'web', outcome: 'override' },
    3: { actor: agent('web'), action: 'verify', outcome: 'rejected' },
  };
  const { rowsOf, advance, core, call } = createLog(12, (n) => odd[n]);
  expect(await rowsOf({ repo: 'WEB' })).toEqual([2]);
  expect(await rowsOf({ actor: 'web' })).toEqual([3]);
  expect(await rowsOf({ outcome: 'override, rejected' })).toEqual([3, 2]);
  expect(await rowsOf({ outcome: 'override,rejected', action: 'close-issue' })).toEqual([2]);
  expect(await rowsOf({ target: '#1', 'target-type': 'issue' })).toEqual([1]);
  advance(3 * DAY);
  fillLog(core, 1);
  expect(await rowsOf({ since: 'yesterday' })).toEqual([13]);
  expect(await call('audit.facets')).toEqual({
    repos: ['api', 'web'],
    actors: ['agent:web', 'operator'],
    actions: ['close-issue', 'verify'],
  });
});

test('pages hold every row once while the log grows', async () => {
  const { call, core } = createLog(9);
  const seen = [];
  for (let page = {}; page.next !== null; fillLog(core, 1)) {
    page = await call('audit.list', { limit: 3, before: page.next });
    seen.push(...page.rows.map(({ row }) => row));
  }
  expect(seen).toEqual([9, 8, 7, 6, 5, 4, 3, 2, 1]);
});

test.each([
  ['=1+1', "'=1+1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['-2+3', "'-2+3"],
  ['a;=1', '"a;=1"'],
  ['a,"b"\nc', '"a,""b""\nc"'],
])('%j is exported as text in one cell', async (targetRef, cell) => {
  const { call } = createLog(1, () => ({ targetRef }));
  expect((await call('audit.export')).csv).toContain(`,issue,${cell},success,`);
});
