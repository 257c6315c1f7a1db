import { expect, test } from 'vitest';
import { personaOf } from '../../../../main/core/agents/personas.ts';
import { DAY } from '../../../../main/core/platform/clock.ts';
import { findPost } from '../../../../main/core/team/post.ts';
import { wakeSignals } from '../../../../main/core/watch/signals.ts';
import { oldTime } from '../../../support/legion-db.ts';
import { ids, texts } from '../../../support/team.ts';
import { createMove } from './scene.ts';

test('a post keeps its lifetime, and one without gets it from its own date', async () => {
  const { old, bringIn, core } = createMove();
  const created_at = '2026-05-01T00:00:00+00:00';
  const posts = [
    old.post('web', 'Kept', { created_at, expires_at: '2026-05-20T00:00:00+00:00' }),
    old.post('web', 'Evergreen', { created_at, evergreen: 1 }),
    old.post('web', 'Synced doctrine', { created_at, tags: 'doctrine' }),
    old.post('web', 'Synced design', { created_at, tags: 'design' }),
    old.post('web', '@api info -- Synced', { created_at }),
    old.post('web', 'Synced musing', { created_at }),
  ];
  await bringIn();
  expect(posts.map(({ id }) => findPost(core, id).expires_at?.slice(5, 10))).toEqual([
    '05-20',
    undefined,
    undefined,
    '05-15',
    '05-08',
    '05-03',
  ]);
});

test('signals are parsed, and an ask of meatbag is one of the operator', async () => {
  const { old, bringIn, pending } = createMove();
  old.post('api', '@meatbag question:blocked {pr: 42} -- Ship it?');
  await bringIn();
  expect(await pending('operator')).toMatchObject([
    { kind: 'ask', recipient: 'operator', verb: 'question', status: 'blocked', details: { pr: '42' } },
  ]);
});

test('asks that were handled, answered or resolved do not come back, and an open one does', async () => {
  const { old, bringIn, pending, core, view } = createMove();
  const [handled, answered, open] = [1, 2, 3].map((n) => old.post('web', `@api question -- Number ${n}?`));
  const decision = old.reflect('We keep cookies');
  old.post('web', '@api question -- Cookies?', {
    resolved_at: oldTime(),
    resolved_by_reflection_id: decision.id,
  });
  old.handled(handled, 'api');
  // A mere mention was marked there too.
  old.handled(open, 'docs');
  const answer = old.post('api', `@web answer {resolves: ${answered.id}} -- Two`);
  await bringIn();

  expect(await pending('api')).toMatchObject([{ id: open.id, unanswered: true }]);
  expect(findPost(core, answer.id)).toMatchObject({ resolves: answered.id, thread_id: answered.id });
  expect(JSON.stringify(await view(decision.id))).toContain('Cookies?');
  const waking = (name) => ids(wakeSignals(core, personaOf(core, name)));
  expect([waking('api'), waking('web')]).toEqual([[open.id], [answer.id]]);

  old.handled(answer, 'web');
  old.update('reflections', open.id, { resolved_at: oldTime() });
  await bringIn();
  expect([waking('api'), waking('web')]).toEqual([[], []]);
});

test("a delegated repo's mark does not settle the ask for its owner", async () => {
  const { old, bringIn, pending, watch } = createMove();
  watch({ api: '', sdk: 'agent = "api"' });
  const ask = old.post('web', '@api question -- Why?');
  old.handled(ask, 'sdk');
  await bringIn();
  expect(ids(await pending('api'))).toEqual([ask.id]);
});

test('read marks and inbox cursors carry over, and move on a second run', async () => {
  const { old, bringIn, call, inbox } = createMove();
  const posts = ['One', '@api info -- Two', 'Three', 'Four', 'Five'].map((text) => old.post('web', text));
  old.read('api', posts[2]);
  old.drained('api', posts[1]);
  const unread = async () => (await call('team.unread', { repo: 'api' })).unread;
  await bringIn();
  expect(await unread()).toBe(2);

  old.read('api', posts[3]);
  old.drained('api', posts[2]);
  await bringIn();
  expect(await unread()).toBe(1);
  expect(texts(await inbox('api'))).toEqual(['Four', 'Five']);
  await bringIn();
  expect(await inbox('api')).toEqual([]);
});

test('a cursor tells apart posts of one millisecond', async () => {
  const { old, bringIn, inbox } = createMove();
  const created_at = oldTime(-1000);
  old.drained('api', old.post('web', 'Seen', { created_at }));
  old.post('web', 'Same instant', { created_at });
  old.post('web', 'A nanosecond on', { created_at: created_at.replace('789+', '790+') });
  await bringIn();
  expect(texts(await inbox('api'))).toEqual(['Same instant', 'A nanosecond on']);
});

test('an agent that already works here keeps its own mail, and gets no backlog', async () => {
  const { old, bringIn, inbox, post, call } = createMove();
  await Promise.all([inbox('api'), inbox('docs')]);
  await post('web', 'Written here');
  const seen = old.post('web', 'Old news');
  old.drained('api', seen);
  old.read('api', seen);
  old.post('web', 'Late news');
  old.post('web', 'Expired', { created_at: oldTime(-9 * DAY) });
  await bringIn();
  expect((await call('team.unread', { repo: 'api' })).unread).toBeGreaterThanOrEqual(2);
  expect(texts(await inbox('api'))).toEqual(['Written here', 'Late news']);
  expect(texts(await inbox('docs'))).toEqual(['Written here']);
});

test('in a file from before inboxes, only signals after the read mark are delivered', async () => {
  const { old, bringIn, inbox } = createMove('early');
  old.read('api', old.post('web', '@api info -- Read'));
  old.post('web', 'A musing');
  old.post('web', '@api info -- Unread');
  await bringIn();
  expect(texts(await inbox('api'))).toEqual(['@api info -- Unread']);
});
