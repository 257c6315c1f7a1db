import { expect, test } from 'vitest';
import { fillLog, tamper } from '../../support/audit.ts';
import { createCore } from '../../support/core.ts';

test('a decision names who made it', () => {
  const { box, core } = createCore();
  fillLog(core, 1, () => ({ action: 'approve', actor: { kind: 'operator' } }));
  expect(box.ok(['audit'])).toMatch(/ api approve issue #1 \[success\] task:- by:operator$/);
});

test("audit prints twenty rows in the original's shape, and --csv prints them all", () => {
  const { box, core } = createCore();
  expect(box.ok(['audit'])).toBe('');
  fillLog(core, 25, (n) => n === 2 && { agent: 'web', action: 'done-task', taskId: 't1' });
  const lines = box.ok(['audit', '--repo', 'api']).split('\n');
  expect(lines).toHaveLength(20);
  expect(lines[0]).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d api close-issue issue #25 \[success\] task:-$/);
  expect(box.json(['audit', '--action', 'done-task'])).toMatchObject([
    {
      agent: 'web',
      target_type: 'issue',
      target_ref: '2',
      task_id: 't1',
      source_type: 'legion',
      details: null,
    },
  ]);
  expect(box.ok(['audit', '--csv']).split('\n')).toHaveLength(26);
  expect(box.ok(['audit', '--csv', '--limit', '2']).split('\n')).toHaveLength(3);
});

test('--verify exits 1 and names the first altered row', () => {
  const { box, core } = createCore();
  fillLog(core, 3);
  const [last, middle] = box.json(['audit']);
  expect(box.ok(['audit', '--verify'])).toBe(`The audit log is intact: 3 rows.\nhead: ${last.hash}`);
  tamper(core, "UPDATE audit_log SET outcome = 'noop' WHERE seq > 1");
  expect(box.legion(['audit', '--verify'])).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(`Row 2, ${middle.id}`),
  });
});

test.each([['--verify --repo api'], [`--head ${'0'.repeat(64)}`], ['--limit 0'], ['--outcome refused']])(
  'audit %s is a usage error',
  (flags) => {
    expect(createCore().box.legion(['audit', ...flags.split(' ')]).code).toBe(2);
  },
);
