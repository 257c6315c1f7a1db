import { expect, test } from 'vitest';
import { createSandbox } from '../../support/sandbox.ts';

test('a schedule is created, listed, changed and deleted by a prefix of its id', () => {
  const box = createSandbox();
  const id = box.ok([
    ...['schedule', 'create', '--name', 'standup', '--cron', '9:00', '--command', 'Good\nmorning.'],
    ...['--repo', 'api', '--active-start', '08:00', '--active-end', '18:00'],
  ]);
  expect(box.ok(['schedule', 'list']).split('\n')).toEqual([
    `- [enabled] standup (09:00, active 08:00-18:00 UTC) as api (id: ${id})`,
    '  posts: Good morning.',
    expect.stringMatching(/^ {2}next run: [\d-]{10} 09:00 UTC$/),
    '  last run: never',
  ]);
  expect(box.ok(['schedule', 'update', id.slice(0, 8), '--cron', '10:00', '--tz', 'Asia/Tokyo'])).toMatch(
    /01:00 UTC\)$/,
  );
  expect(box.ok(['schedule', 'disable', '--id', id])).toBe(`disabled schedule ${id}`);
  expect(box.json(['schedule', 'list'])).toMatchObject([
    { id, cron: '10:00', enabled: false, next_run: null },
  ]);

  expect(box.legion(['schedule', 'update', id, '--cron', '0 9 * * *'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/HH:MM.*\*\/Nm/),
  });
  box.ok(['schedule', 'delete', id]);
  expect(box.legion(['schedule', 'enable', '--id', id])).toMatchObject({ code: 1, stdout: '' });
  expect(box.ok(['schedule', 'list'])).toBe('');
});

test("defer and undefer print the item's id, and the day starts at local midnight", () => {
  const box = createSandbox();
  const options = { cwd: box.repo('api'), env: { TZ: 'Asia/Tokyo' } };
  box.ok(['issue', 'create', '--title', 'Retry'], options);
  expect(box.ok(['defer', '--work-item', '#1', '--until', '2999-10-01', '--note', 'Upstream'], options)).toBe(
    '1',
  );
  expect(box.ok(['work'], options)).toBe('');
  expect(box.ok(['work', 'deferred'], options)).toBe('- api#1 "Retry" until 2999-10-01\n  note: Upstream');
  expect(box.json(['work', 'deferred'])).toMatchObject([{ wake_at: '2999-09-30T15:00:00.000Z' }]);

  expect(box.ok(['undefer', '--work-item', '1'])).toBe('1');
  expect(box.legion(['undefer', '1'])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('not deferred'),
  });
  expect(box.ok(['work'], options)).toContain('Next: #1');
});
