import { expect, test } from 'vitest';
import { findSession, touchSession } from '../../../main/core/agents/sessions.ts';
import { createTeam } from '../../support/team.ts';

test('the roster has one entry for each agent, with its state, repos, identity, checkpoint and asks', async () => {
  const { box, core, watch, session, reflect, signal, call } = createTeam();
  await reflect('I run the API. Really.', { whoami: true });
  watch({ API: 'agent = "backend"', worker: 'agent = "backend"', docs: '' });
  session('s1', 'api');
  session('s2', 'web');
  touchSession(core, findSession(core, 's1'), 'working');
  await call('checkpoint.save', { repo: 'worker', text: 'halfway' });
  const id = await signal('operator', 'worker', 'question');
  expect(await call('overview.roster')).toMatchObject([
    {
      agent: 'backend',
      state: 'working',
      repos: [{ name: 'api', workdir: `${box.home}/API`, reflections: 1 }, { name: 'worker' }],
      identity: 'I run the API.',
      checkpoint: { repo: 'worker' },
      asks: [{ id }],
      waiting_mail: 1,
    },
    { agent: 'docs', state: 'asleep', last_seen_at: null },
    { agent: 'web', state: 'idle', repos: [{ workdir: null }] },
  ]);
});

test('the glance counts what needs the operator and what is unread', async () => {
  const { signal, call } = createTeam();
  expect(await call('overview.glance')).toMatchObject({ actor: 'operator', empty: true, unread: 0 });
  for (const to of ['meatbag', 'all']) await signal('api', to, 'question');
  expect(await call('overview.glance')).toMatchObject({
    empty: false,
    needs_you: 1,
    unread: 2,
    working: [],
  });
});
