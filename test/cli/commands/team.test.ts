import { expect, test } from 'vitest';
import { createTeam } from '../../support/team.ts';

test('the bullpen prints posts with their ids, and its count falls silent once they are read', async () => {
  const { box, view } = createTeam();
  const id = box.ok(['post', '--repo', 'api'], { input: 'one\n- [operator] two\n' });
  const listing = `[Legion] Bullpen (1 posts):\n- [api] one\n  - [operator] two (${(await view(id)).created_at.slice(0, 10)}) (id: ${id})`;
  expect(box.ok(['bp', '--repo', 'web', '--count', '--until', '9d'])).toBe('1 unread posts on the bullpen');
  expect(box.ok(['board', '--repo', 'web'])).toBe(listing);
  expect(box.ok(['bullpen', '--repo', 'web', '--count'])).toBe('');
  expect(box.ok(['bullpen', '--archive'])).toBe('archived 1 post');
  expect(box.ok(['bullpen', '--archived'])).toBe(listing);
});

test('an ask has the same entry in pending-replies and the inbox, and its answer reports what it retired', async () => {
  const { box, post } = createTeam();
  await post('web', 'hello');
  const ask = box.ok(['signal', '--repo', 'api', '--to', 'web', '--verb', 'question', '--note', 'Ready?']);
  const entry = `\n- [from api] @web question -- Ready? (id: ${ask})\n`;
  await post('api', 'a musing');
  expect(box.ok(['pending-replies', '--repo', 'web', '--directed'])).toContain(entry);
  const split = box.ok(['inbox', '--repo', 'web', '--split']);
  expect(split).toContain(entry);
  expect(split).toMatch(/REQUIRES A REPLY.*Ready\?.*FROM THE BULLPEN\n- \[api\] a musing/s);

  const answer = box.legion(['signal', '--repo', 'web', '--to', 'api', '--verb', 'answer']);
  expect(answer.stderr).toBe('[Legion] Retired 1 pending ask from api.\n');
  expect(box.ok(['inbox', '--repo', 'api'])).toBe(
    `[Legion] Bullpen (1 posts):\n- [from web] @api answer {resolves: ${ask}} (id: ${answer.stdout.trim()})`,
  );
  expect(box.ok(['resolve', '--id', ask])).toBe(`resolved ${ask}`);
});

test('pending-replies shows ten asks and counts the rest', async () => {
  const { box, signal } = createTeam();
  for (let n = 0; n < 12; n++) await signal('api', 'web', 'question');
  expect(box.ok(['pending-replies', '--repo', 'web'])).toMatch(
    /reply\.\n(- \[from api\].*\n){10}- \.\.\. and 2 more/,
  );
});

test('status and needs print categorised items, and status --json their counts', async () => {
  const { box, post } = createTeam();
  expect(box.ok(['status', '--repo', 'web'])).toMatch(/^\[Legion\] Status for web:\nAll clear/);
  for (const text of ['@web question -- Ready?', 'Shipped\nit']) await post('api', text);
  const need = '  [QUESTION] @web question -- Ready?  (from: api, just now)';
  expect(box.ok(['status', '--repo', 'web']).split('\n').slice(1)).toEqual([
    'TEAM NEEDS YOU:',
    need,
    'WHAT CHANGED:',
    '  [UPDATE] Shipped it  (from: api, just now)',
  ]);
  expect(box.ok(['needs', '--repo', 'web'])).toBe(`[Legion] Team needs (web):\n${need}`);
  expect(box.json(['status', '--repo', 'web'])).toEqual({
    repo: 'web',
    tasks: 0,
    blocked: 0,
    team_needs: 1,
    what_changed: 1,
  });
});

test('a checkpoint saved inside a repo is shown with its branch', () => {
  const { box } = createTeam();
  const id = box.ok(['checkpoint'], { input: 'Halfway', cwd: box.repo('api', 'feat/x') });
  const shown = `[Legion] Last checkpoint of api on feat/x, just now (id: ${id}):\n  [CHECKPOINT] Halfway`;
  expect([box.ok(['checkpoint', 'show', '--repo', 'api']), box.ok(['checkpoint', 'list'])]).toEqual([
    shown,
    shown,
  ]);
});

test('outside a repo a person is the operator, and neither kind of agent can be', async () => {
  const { box, core, session } = createTeam();
  session('known', 'api');
  box.ok(['post', '--text', 'From the person']);
  expect(box.ok(['bullpen'])).toContain('- [operator] From the person');
  for (const env of [{ LEGION_AGENT: 'api' }, { CLAUDE_CODE_SESSION_ID: 'known' }]) {
    expect(box.legion(['post', '--repo', 'meatbag', '--text', 'x'], { env })).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('Only the operator'),
    });
  }
  expect(core.store.column("SELECT actor FROM audit_log WHERE outcome = 'rejected'")).toEqual([
    'agent:api',
    'agent:api',
  ]);
});
