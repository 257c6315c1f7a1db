import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../main/core/platform/clock.ts';
import { knownIssues } from '../../../main/core/sources/cache.ts';
import { openSource } from '../../../main/core/sources/open.ts';
import { createSource, failureOf, numbersOf, OPEN } from '../../support/sources.ts';

const statuses = async (github) => (await github.takeRequests()).map(({ status }) => status);

test('a list follows every page, leaves out pull requests, and is free when read again', async () => {
  const { github, source } = await createSource('github');
  await github.addPull();
  const numbers = (await github.addIssues(Array(230).fill({}))).reverse();
  expect(numbersOf(await source.list(OPEN))).toEqual(numbers);
  expect(await statuses(github)).toEqual([200, 200, 200]);
  expect(numbersOf(await source.list(OPEN))).toEqual(numbers);
  expect(await statuses(github)).toEqual([304, 304, 304]);
});

test('a full last page that stays the same does not hide a page that appears after it', async () => {
  const { github, source } = await createSource('github');
  await github.addIssue({ state: 'closed' });
  await github.addIssues(Array(100).fill({}));
  expect(await source.list(OPEN)).toHaveLength(100);
  await github.editIssue(1, { state: 'open' });
  expect(await source.list(OPEN)).toHaveLength(101);
});

test('a list that is cut at its limit says so', async () => {
  const { github, source, notices } = await createSource('github', { LEGION_WS_LIST_LIMIT: '2' });
  await github.addIssues([{}, {}]);
  expect([numbersOf(await source.list(OPEN)), notices]).toEqual([[2, 1], []]);
  await github.addIssue();
  expect(numbersOf(await source.list(OPEN))).toEqual([3, 2]);
  expect(notices).toEqual([expect.stringContaining('LEGION_WS_LIST_LIMIT')]);
});

test.each([
  ['is down', 'fail', {}, /answered 503 \(Service Unavailable\)/],
  ['fails on the second page', 'fail', { skip: 1 }, /answered 503/],
  ['refuses the token', 'fail', { status: 401, message: 'Bad credentials' }, /came from GH_TOKEN/],
  ['does not show the repo', 'deleteRepo', {}, /answered 404.*watch\.toml/],
  ['hangs', 'hang', {}, /did not answer within 2 s/],
  ['hangs in the middle of a reply', 'hang', { midway: true }, /did not answer within 2 s/],
  ['drops the connection', 'loseReply', {}, /connection to .* failed/],
  ["is behind a proxy's login page", 'intercept', {}, /not a reply of GitHub's API/],
])(
  'when GitHub %s, a list is an error and never a short or empty one',
  async (_name, fault, options, cause) => {
    const env = fault === 'hang' ? { LEGION_WS_TIMEOUT_SECS: '2' } : {};
    const { github, source } = await createSource('github', env);
    await github.addIssues(Array(101).fill({}));
    await github[fault](options);
    const failure = await failureOf(source.list(OPEN));
    expect(failure).toMatch(/^SourceFailed: Could not list the issues of acme\/api: /);
    expect(failure).toMatch(cause);
  },
);

test('an error never repeats the token', async () => {
  const { github, source } = await createSource('github');
  await github.fail({ status: 401, message: `${github.env.GH_TOKEN} is revoked` });
  expect(await failureOf(source.list(OPEN))).toContain('([token] is revoked)');
});

test('a pull request, a deleted issue, a transferred one and a hidden repo are told apart', async () => {
  const { github, source, core } = await createSource('github');
  await github.addPull();
  await github.addIssues([{}, {}]);
  await source.list(OPEN);
  await github.deleteIssue(2);
  await github.transferIssue(3, 'acme/web');
  expect(await failureOf(source.view(1))).toMatch(/^IssueNotFound: .*is a pull request/);
  expect(await failureOf(source.view(2))).toMatch(/^IssueNotFound: .*was deleted/);
  expect(await failureOf(source.view(3))).toMatch(/^IssueNotFound: .*now acme\/web#1/);
  expect(knownIssues(core, 'api')).toEqual([]);
  await github.deleteRepo();
  expect(await failureOf(source.view(1))).toMatch(/^SourceFailed: .*404/);
});

test('a renamed repo is followed, for writes too', async () => {
  const { github, source, apply } = await createSource('github');
  await github.addIssue();
  await github.renameRepo('acme/server');
  await apply({ kind: 'close', number: 1, comment: 'Done' });
  expect(await source.view(1)).toMatchObject({ key: 'github:acme/api#1', state: 'closed' });
});

test('comments are paged, and a deleted account is a ghost', async () => {
  const { github, source } = await createSource('github');
  await github.addIssue();
  for (let n = 0; n < 101; n++) await github.addComment(1, `Comment ${n}`, null);
  expect((await source.comments(1)).slice(100)).toMatchObject([{ author: 'ghost', body: 'Comment 100' }]);
});

test.each([403, 429])('a %i with a short retry-after is waited out', async (status) => {
  const { github, source } = await createSource('github');
  await github.secondaryLimit({ status, retryAfter: 1, times: 1 });
  expect(await source.list(OPEN)).toEqual([]);
  expect(await statuses(github)).toEqual([status, 200]);
});

test('a limit that names no time stops every caller for a minute, and then for two', async () => {
  const { github, context, advance } = await createSource('github');
  await github.secondaryLimit();
  const asked = async () => {
    expect(await failureOf((await openSource(context, 'api')).list(OPEN))).toMatch(
      /rate limit.*Try again after/,
    );
    return (await statuses(github)).length;
  };
  expect([await asked(), await asked()]).toEqual([1, 0]);
  advance(MINUTE);
  expect(await asked()).toBe(1);
  advance(MINUTE);
  expect(await asked()).toBe(0);
});

test("after the hour's last request nothing is sent until the reset, whatever GitHub's clock says", async () => {
  const { github, source, advance } = await createSource('github');
  await github.set({ skewMs: -3 * HOUR });
  await github.primaryLimit({ remaining: 1, resetInSeconds: 600 });
  await source.list(OPEN);
  expect(await failureOf(source.list(OPEN))).toContain('rate limit');
  expect(await statuses(github)).toEqual([200]);
  await github.recover();
  advance(10 * MINUTE);
  expect(await source.list(OPEN)).toEqual([]);
});
