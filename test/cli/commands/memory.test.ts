import { expect, test } from 'vitest';
import { createTeam } from '../../support/team.ts';

const dateOf = ({ created_at }) => created_at.slice(0, 10);

test('reflect prints an id for each repo, and recall and consult print what it stored', () => {
  const { box } = createTeam();
  const [api, web] = box
    .ok(['reflect', '--repo', 'api,web', '--text', '--force clears the cache. Always.'])
    .split('\n');
  expect(box.ok(['recall', '--repo', 'api', '--context', 'cache'])).toBe(
    `[Legion] Relevant reflections for api:\n- --force clears the cache. Always. (id: ${api}, score: 1.00)`,
  );
  expect(box.ok(['consult', '--context', 'cache', '--limit', '1', '--tier', 'card']).split('\n')).toEqual([
    '[Legion] Cross-repo reflections:',
    `- [web] --force clears the cache. (id: ${web}, score: 1.00)`,
    `  ↳ truncated -- full text: \`legion recall --repo web --id ${web}\``,
  ]);
  const [found] = box.json(['recall', '--repo', 'web', '--id', web]).reflections;
  expect(found).toMatchObject({ id: web, repo: 'web', text: '--force clears the cache. Always.' });
  expect(found).not.toHaveProperty('seq');
});

test('a write that fails for one repo prints the other ids and exits 1', () => {
  expect(createTeam().box.legion(['reflect', '--repo', 'all,api', '--text', 'x'])).toEqual({
    code: 1,
    stdout: expect.stringMatching(/^[\da-f-]{36}\n$/),
    stderr: expect.stringMatching(/^error: all: .*reserved/),
  });
});

test('a near-duplicate warns on stderr, and when strict exits 1', async () => {
  const { box, reflect } = createTeam();
  const stderr = expect.stringContaining(await reflect('same'));
  const args = ['reflect', '--repo', 'api', '--text', 'same'];
  expect(box.legion([...args, '--dedupe-mode', 'strict'])).toEqual({ code: 1, stdout: '', stderr });
  expect(box.legion(args)).toMatchObject({ code: 0, stderr });
});

test('whoami and whatami print their banners', async () => {
  const { box, reflect } = createTeam();
  const root = box.ok(['reflect', '--repo', 'api', '--whoami', '--text', 'I own payments']);
  await reflect('And refunds', { whoami: true, follows: root });
  const rule = await reflect('Test first', { domain: 'workflow' });
  expect(box.ok(['whoami', '--repo', 'api', '--limit', '50']).split('\n')).toEqual([
    '=== WHO YOU ARE -- READ THIS ===',
    '[Legion] Identity for api:',
    `- I own payments (id: ${root})`,
    `  ↳ chain context: legion chain --id ${root}`,
    '=== END IDENTITY ===',
  ]);
  expect(box.ok(['whatami', '--repo', 'api']).split('\n')).toEqual([
    '=== HOW YOU OPERATE -- READ THIS ===',
    '[Legion] How api operates:',
    `- Test first (id: ${rule})`,
    '=== END OPERATING CONTRACT ===',
  ]);
});

test('chain indents previews of 80 characters, and --full prints whole texts with ids', async () => {
  const { box, reflect, view } = createTeam();
  const root = await view(await reflect('x'.repeat(81), { domain: 'auth' }));
  const link = await view(await reflect('next', { follows: root.id }));
  expect(box.ok(['chain', '--id', link.id])).toBe(
    `api ${dateOf(root)} [auth]: ${'x'.repeat(80)}...\n  -> api ${dateOf(link)}: next`,
  );
  expect(box.ok(['chain', '--id', link.id, '--full'])).toBe(
    `--- api ${dateOf(root)} [auth] (id: ${root.id}) ---\n${root.text}\n\n--- api ${dateOf(link)} (id: ${link.id}) ---\nnext\n`,
  );
});

test('boost, retag, reindex and forget each say what they did', async () => {
  const { box, reflect } = createTeam();
  const id = await reflect('x');
  expect(box.ok(['boost', '--id', id])).toBe(`boosted ${id} (recalled 1x)`);
  expect(box.ok(['reflect', 'retag', '--id', id, '--set-domain', 'ops'])).toBe(`retagged ${id}: none -> ops`);
  expect(box.ok(['reindex'])).toBe('reindexed 1 reflections and 0 documents');
  expect(box.ok(['forget', '--id', id, '--persist'])).toBe(`archived ${id} (api)`);
  expect(box.ok(['forget', '--id', id, '--repo', 'api'])).toBe(`deleted ${id} (api)`);
});

test('stats prints a line for each repo, and a total unless one is named', async () => {
  const { box, reflect, view } = createTeam();
  expect(box.ok(['stats'])).toBe('no reflections stored yet');
  const lines = [];
  for (const repo of ['api', 'web']) {
    const date = dateOf(await view(await reflect('x', { repo })));
    lines.push(`${repo}: 1 reflections (${date} to ${date})`);
  }
  expect(box.ok(['stats']).split('\n')).toEqual([...lines, 'total: 2 reflections across 2 repos']);
  expect(box.ok(['stats', '--repo', 'web'])).toBe(lines[1]);
});
