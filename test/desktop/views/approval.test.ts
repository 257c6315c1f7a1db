// The operator's defining act, end to end: the agent is the built CLI, and the operator clicks in Electron.
import { describe, test } from 'vitest';
import { startGitHub } from '../../support/github/start.ts';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { missingWindow } from '../../support/window.ts';
import { bodyOf, pass, unsure } from '../../support/work.ts';
import { button, expect, field, goTo, openView, region, rowsOf } from './room.ts';

skipWhen(missingWindow());

const [PROVED, DOUBTED] = ['A retry sends once', 'The label prints on paper'];

/** An agent has verified issue 1 with one uncertain criterion, and has been refused the close. */
async function routed(kind) {
  const box = createSandbox();
  const github = kind === 'github' ? await startGitHub(box) : null;
  const cwd = github?.workdir ?? box.repo('api');
  const agent = (args, input) => box.legion(args, { cwd, input, env: { LEGION_AGENT: 'api' } });
  const verify = (verdict) => agent(['verify', '1'], JSON.stringify([pass(PROVED), verdict]));
  const close = () => agent(['issue', 'close', '1']);

  // The test plays the agent, so the operator's decision must not wake another.
  box.ok(['watch', 'pause']);
  agent(['issue', 'create', '--title', 'Print labels', '--body', bodyOf(PROVED, DOUBTED)]);
  agent(['work', 'start', '1']);
  const page = await openView(box, '#/');
  await expect(page.getByText('Nothing needs you')).toBeVisible();

  verify(unsure(DOUBTED, 'There is no printer here'));
  expect(close()).toMatchObject({ code: 1, stderr: expect.stringContaining('operator') });
  const pane = region(page, 'Criterion to decide');
  await expect(rowsOf(page, 'Waiting for you')).toHaveText([new RegExp(`api#1.*uncertain.*${DOUBTED}`)]);
  await expect(pane).toContainText('There is no printer here');

  async function expectCardIn(column, mark) {
    await goTo(page, 'Board');
    await expect(rowsOf(page, column)).toHaveText([new RegExp(`Print labels.*${mark}`)]);
  }
  async function expectLog(rows) {
    await goTo(page, 'Audit');
    await expect(rowsOf(page, 'Audit log').filter({ hasNotText: 'Attempted' })).toHaveText([
      ...rows,
      /api.*close-issue.*Refused/,
      /api.*verify/,
      /api.*start-work/,
      /api.*create-issue/,
      /pause-wakes/,
    ]);
  }
  await expectCardIn('Needs you', 'to decide');
  await goTo(page, 'Needs you');
  return { page, pane, github, agent, verify, close, expectCardIn, expectLog };
}

describe.each(['local', 'github'])('on a %s source', (kind) => {
  test('a click approves the criterion, and only then does the issue close', async () => {
    const { page, pane, github, agent, close, expectCardIn, expectLog } = await routed(kind);
    await button(pane, 'Approve').click();
    await expect(page.getByText('Nothing needs you')).toBeVisible();
    await expectCardIn('In review', 'may close');
    expect(agent(['pending-replies']).stdout).toMatch(/operator.*approved/is);

    expect(close().code).toBe(0);
    await expectCardIn('Done', 'verified');
    if (github) expect(await github.issue(1)).toMatchObject({ state: 'closed' });
    await expectLog([/api.*close-issue/, /You.*approve/]);
  });

  test('a rejection needs a reason, keeps the issue open, and a new pass comes back', async () => {
    const { page, pane, github, agent, verify, close, expectCardIn, expectLog } = await routed(kind);
    await button(pane, 'Reject').click();
    await expect(pane).toContainText('A rejection needs a reason');
    await field(pane, 'Reason').fill('Try the one in the post room');
    await button(pane, 'Reject').click();
    await expect(page.getByText('Nothing needs you')).toBeVisible();
    await expectCardIn('In review', 'rejected');
    expect(agent(['pending-replies']).stdout).toContain('Try the one in the post room');

    expect(close()).toMatchObject({ code: 1, stderr: expect.stringContaining('rejected') });
    if (github) expect(await github.issue(1)).toMatchObject({ state: 'open' });
    await expectLog([/api.*close-issue.*Refused/, /You.*reject.*post room/]);

    verify(pass(DOUBTED, 'It printed'));
    await goTo(page, 'Needs you');
    await expect(pane).toContainText(/It came to you before.*It printed/);
    expect(close().code).toBe(1);
  });
});
