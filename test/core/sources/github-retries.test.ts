import { expect, test } from 'vitest';
import { createSource, failureOf } from '../../support/sources.ts';

const FAULTS = ['loseReply', 'fail'];

test.each(FAULTS)('a create that is repeated after %s makes one issue', async (fault) => {
  const { github, create } = await createSource('github');
  await github[fault]({ on: 'issues/create', times: 1 });
  expect(await failureOf(create({ body: 'Body' }))).toMatch(/^SourceFailed: .*repeats nothing/);
  expect((await create({ body: 'Body' })).issue.number).toBe(1);
  expect(await github.issues()).toHaveLength(1);
});

test('a repeated create finds an issue that the list does not show yet', async () => {
  const { github, create } = await createSource('github');
  await create();
  await github.editIssue(1, { unlisted: true });
  expect(await create()).toMatchObject({ changed: false, issue: { number: 1 } });
});

test.each(FAULTS.flatMap((fault) => ['issues/create', 'issues/add-sub-issue'].map((on) => [fault, on])))(
  'a sub-issue that is repeated after %s on %s is made and linked once',
  async (fault, on) => {
    const { github, create } = await createSource('github');
    await github.addIssue();
    await github[fault]({ on, times: 1 });
    expect(await failureOf(create({ parent: 1 }))).toMatch(/^SourceFailed/);
    await create({ parent: 1 });
    expect(await github.issues()).toMatchObject([{ children: [2] }, { parent: 1 }]);
  },
);

test.each(FAULTS)(
  'a comment that is repeated after %s is posted once, even below the same words',
  async (fault) => {
    const { github, apply } = await createSource('github');
    const comment = (body) => apply({ kind: 'comment', number: 1, body });
    await github.addIssue();
    await comment('Ping');
    await github[fault]({ on: 'issues/create-comment', times: 1 });
    expect(await failureOf(comment('Ping'))).toMatch(/^SourceFailed: Could not comment on acme\/api#1/);
    await comment('Between');
    await comment('Ping');
    expect((await github.issue(1)).comments.sort()).toEqual(['Between', 'Ping', 'Ping']);
    await comment('Ping');
    expect((await github.issue(1)).comments).toHaveLength(4);
  },
);

test('a close that fails after its comment does not post it again', async () => {
  const { github, apply } = await createSource('github');
  const close = () => apply({ kind: 'close', number: 1, comment: 'Done' });
  await github.addIssue();
  await github.fail({ on: 'issues/update', times: 1 });
  expect(await failureOf(close())).toMatch(/^SourceFailed: Could not close/);
  await close();
  expect(await github.issue(1)).toMatchObject({ state: 'closed', comments: ['Done'] });
});

test('a close whose reply is lost is read back, and counts as made here', async () => {
  const { github, apply } = await createSource('github');
  await github.addIssue();
  await github.loseReply({ on: 'issues/update' });
  expect(await apply({ kind: 'close', number: 1 })).toMatchObject({
    changed: true,
    issue: { state: 'closed' },
  });
});

test('what GitHub refuses, or drops without a word, is said', async () => {
  const { github, create, notices } = await createSource('github');
  expect(await failureOf(create({ title: 'x'.repeat(257) }))).toContain('title is too long');
  await github.set({ canPush: false });
  await create({ labels: ['bug'] });
  expect(notices).toEqual([expect.stringContaining('#1 without bug')]);
});
