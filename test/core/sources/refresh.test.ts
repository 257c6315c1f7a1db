import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, stamp } from '../../../main/core/platform/clock.ts';
import { knownIssue, knownIssues, sourceState } from '../../../main/core/sources/cache.ts';
import { refresh, remoteSources } from '../../../main/core/sources/refresh.ts';
import { changeReader } from '../../../main/core/store/follow.ts';
import { eventually } from '../../support/http.ts';
import { createSource, numbersOf } from '../../support/sources.ts';

async function start(env) {
  const team = await createSource('github', env);
  const { core, github } = team;
  return {
    ...team,
    poll: () => refresh(core, remoteSources(core), {}),
    open: () => numbersOf(knownIssues(core, 'api')).sort((a, b) => a - b),
    statuses: async () => (await github.takeRequests()).map(({ status }) => status),
  };
}

const aged = (ms, fields) => {
  const time = stamp(new Date(), -ms);
  return { created_at: time, updated_at: time, ...fields };
};

test('the first refresh brings every open issue, however old, and those closed lately', async () => {
  const { github, core, call, open } = await start();
  await github.addIssues([aged(400 * DAY), ...Array(250).fill(aged(30 * DAY, { state: 'closed' }))]);
  const closed = await github.addIssue({ state: 'closed' });
  expect(await call('sources.refresh')).toEqual([
    { repo: 'api', kind: 'github', slug: 'acme/api', refreshed_at: expect.any(String), error: null },
  ]);
  expect(open()).toEqual([1]);
  expect(knownIssue(core, 'api', closed).state).toBe('closed');
  expect(await github.takeRequests()).toHaveLength(2);
});

test('a quiet repo costs one free request and redraws nothing, and a change costs one page', async () => {
  const { github, core, poll, statuses } = await start();
  await github.addIssues(Array.from({ length: 250 }, (_, n) => aged(HOUR + n * MINUTE)));
  await poll();
  await statuses();
  const changes = changeReader(core.store);
  changes();
  await poll();
  expect([await statuses(), changes()]).toEqual([[304], null]);
  await github.editIssue(250, { title: 'New' });
  await poll();
  expect([await statuses(), changes()]).toEqual([[200], { tables: ['mirrored_issues'] }]);
  expect(knownIssue(core, 'api', 250).title).toBe('New');
});

test('changes behind a page that failed are read next time, though the first page is then unchanged', async () => {
  const { github, poll, open } = await start();
  await github.addIssue(aged(HOUR));
  await poll();
  await github.addIssues(Array.from({ length: 150 }, (_, n) => aged(n * 1000)));
  await github.fail({ skip: 1, times: 1 });
  await poll();
  expect(open()).toHaveLength(101);
  await poll();
  expect(open()).toHaveLength(151);
});

test('an issue that was deleted or transferred goes within the hour, or when asked', async () => {
  const { github, call, poll, open, advance } = await start();
  await github.addIssues([{}, {}, {}]);
  await poll();
  await github.deleteIssue(1);
  await call('sources.refresh', { repo: 'API' });
  expect(open()).toEqual([2, 3]);
  await github.transferIssue(2, 'acme/web');
  await github.editIssue(3, { unlisted: true });
  advance(HOUR);
  await poll();
  expect(open()).toEqual([3]);
});

test('a source that is down keeps its cards, marked stale with the cause, and the others go on', async () => {
  const { github, core, call, poll } = await start();
  const web = await github.addRepo('acme/web', 'web');
  await github.addIssue({ title: 'Kept' });
  await poll();
  const { refreshed_at } = sourceState(core, 'api');
  const changes = changeReader(core.store);
  changes();
  await web.addIssue({ title: 'Fresh' });
  await github.fail({ times: 1 });
  await poll();
  const { cards, sources } = await call('board.cards');
  expect(cards.map(({ title }) => title).sort()).toEqual(['Fresh', 'Kept']);
  expect(sources).toMatchObject([
    { refreshed_at, error: expect.stringMatching(/^Could not refresh the issues of acme\/api: .*503/) },
    { error: null },
  ]);
  expect(changes().tables).toContain('source_states');
  await poll();
  expect([sourceState(core, 'api').error, changes()]).toEqual([null, { tables: ['source_states'] }]);
});

test('a bad setting is the cause too', async () => {
  const { call, core } = await start();
  core.config = { ...core.config, env: { ...core.config.env, GITHUB_API_URL: 'github.example' } };
  expect(await call('sources.refresh')).toMatchObject([{ error: expect.stringContaining('GITHUB_API_URL') }]);
});

test('a slow reply does not undo a change that was made meanwhile', async () => {
  const { github, core, poll, apply, advance } = await start();
  await github.addIssue();
  await poll();
  await github.addIssue();
  await github.takeRequests();
  await github.holdReply({ on: 'issues/list-for-repo', times: 1 });
  const slow = poll();
  await eventually(async () => expect(await github.takeRequests()).not.toEqual([]));
  advance(1);
  await apply({ kind: 'close', number: 1 });
  await github.recover();
  await slow;
  expect(knownIssue(core, 'api', 1).state).toBe('closed');
});

test('an open pull request shows on the issues that it says it closes, outside code and comments', async () => {
  const { github, core, poll } = await start();
  await github.addIssues([{}, {}, {}]);
  const body = 'Fixes #1, closes ACME/api#2, fixes acme/web#3, see #3, `closes #3` <!-- Closes #3 -->';
  const pull = await github.addPull({ body });
  const pulls = () => [1, 2, 3].map((number) => numbersOf(knownIssue(core, 'api', number).pulls));
  await poll();
  expect(pulls()).toEqual([[pull], [pull], []]);
  await github.editIssue(pull, { state: 'closed' });
  await poll();
  expect(pulls()).toEqual([[], [], []]);
});

test('a local repo has nothing to refresh', async () => {
  const { call } = await createSource('local');
  expect(await call('sources.refresh')).toEqual([]);
  expect(await call('sources.refresh', { repo: 'api' })).toMatchObject([{ kind: 'local', error: null }]);
});
