import { expect, test } from 'vitest';
import { createTeam } from '../../support/team.ts';

test('surface prints a line for a post, a boosted note and a grown chain', async () => {
  const { box, post, reflect, call, view } = createTeam();
  const { created_at } = await view(await post('web', 'First line\nsecond', { domain: 'ui' }));
  const id = await reflect('Root', { repo: 'web', domain: 'auth' });
  await call('memory.boost', { id });
  await reflect('Link', { repo: 'web', domain: 'auth', follows: id });
  expect(box.ok(['surface', '--repo', 'api']).split('\n')).toEqual([
    '[Synapse] For api:',
    `- [web] posted ${created_at.slice(0, 10)}: "First line" (domain: ui)`,
    '- [web] high-value [auth]: "Root" (recalled 1x)',
    '- Chain extended: web/auth (latest: "Link")',
  ]);
});

test('now prints one line, or its five fields', () => {
  const { box } = createTeam();
  expect(box.ok(['now', '--banner'])).toMatch(
    /^\[Legion\] Now: \w{3} \d{4}-\d\d-\d\d, \d\d:\d\d UTC \([a-z-]+\)$/,
  );
  expect(Object.keys(box.json(['now']))).toEqual(['date', 'weekday', 'time', 'timezone', 'sunphase']);
});
