import { test } from 'vitest';
import { startGitHub } from '../../support/github/start.ts';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { missingWindow } from '../../support/window.ts';
import { API, bodyOf, createWork, pass } from '../../support/work.ts';
import { button, expect, field, goTo, openView, region, rowsOf } from './room.ts';

skipWhen(missingWindow());

const drag = (page, title, column) =>
  page.getByRole('option').filter({ hasText: title }).dragTo(region(page, column));

test('dragging a card claims, blocks and releases its issue, and the Team view follows', async () => {
  const { box, file, card } = createWork();
  const issue = await file('Sends once');
  const page = await openView(box, '#/board');
  const dialog = page.getByRole('dialog');

  await drag(page, 'Issue 1', 'In progress');
  await button(dialog, 'Assign').click();
  await expect(rowsOf(page, 'In progress')).toHaveText([/Issue 1/]);
  expect(await card(issue)).toMatchObject({ agent: 'api' });

  await drag(page, 'Issue 1', 'Blocked');
  await field(dialog, 'What does it wait for?').fill('A test key');
  await button(dialog, 'Block').click();
  await expect(rowsOf(page, 'Blocked')).toHaveText([/Issue 1.*A test key/]);

  await goTo(page, 'Team');
  await region(page, 'Working on')
    .getByRole('link', { name: /blocked.*Issue 1/ })
    .click();
  await expect(region(page, 'Card')).toContainText('A test key');
  await page.keyboard.press('Escape');
  await drag(page, 'Issue 1', 'Open');
  await expect(rowsOf(page, 'Open')).toHaveText([/Issue 1/]);
  expect(await card(issue)).toMatchObject({ agent: null });
});

test('a drop on Done goes through the gate: a refusal says why, and a forced close is marked', async () => {
  const { box, file, verify, trail } = createWork();
  await file('Sends once');
  await verify(await file('Prints'), pass('Prints'));
  const page = await openView(box, '#/board');
  const dialog = page.getByRole('dialog');

  await drag(page, 'Issue 2', 'Done');
  await expect(rowsOf(page, 'Done')).toHaveText([/Issue 2.*verified/]);

  await drag(page, 'Issue 1', 'Done');
  await expect(dialog).toContainText(/Could not move api#1 to Done.*legion verify/);
  await expect(rowsOf(page, 'Open')).toHaveText([/Issue 1/]);
  await button(dialog, 'Close anyway…').click();
  await field(dialog, 'Reason').fill('Not needed now');
  await button(dialog, 'Force the close').click();
  await expect(rowsOf(page, 'Done')).toHaveText([/Issue 1.*forced/, /Issue 2/]);
  expect(trail().slice(-2)).toEqual(['operator close-issue rejected', 'operator close-issue override']);
});

test('an issue and a task are made, opened, commented on and moved from the keyboard', async () => {
  const { box, call, reflect } = createWork();
  await reflect('So that the repo is known');
  const page = await openView(box, '#/board');
  const [dialog, pane, { keyboard }] = [page.getByRole('dialog'), region(page, 'Card'), page];
  await expect(page.getByText('No work yet')).toBeVisible();

  await keyboard.press('c');
  await field(dialog, 'Title').fill('<img src=x> in a title');
  await field(dialog, 'Body').fill(`${bodyOf('Sends once')}\n## Traces to\n- FR-NONE`);
  await button(dialog, 'Create').click();
  await expect(dialog.getByRole('alert')).toContainText('FR-NONE');
  await field(dialog, 'Body').fill(bodyOf('Sends once'));
  await button(dialog, 'Create').click();
  await expect(pane.getByRole('heading', { name: '<img src=x> in a title' })).toBeVisible();
  await expect(region(pane, 'Gate')).toContainText('Sends once');

  await field(pane, 'Comment').fill('Mind the **retries**');
  await keyboard.press('ControlOrMeta+Enter');
  await expect(region(pane, 'Comments').locator('strong').last()).toHaveText('retries');
  await expect(region(pane, 'History')).toContainText(/comment.*create issue/);
  await button(pane, 'Back to the board').click();

  await keyboard.press('t');
  await field(dialog, 'What to do').fill('Announce it');
  await field(dialog, 'After').fill('api#1');
  await button(dialog, 'Create').click();
  await expect(pane).toContainText('It cannot be done yet');
  await keyboard.press('m');
  await keyboard.press('6');
  await expect(dialog).toContainText('has not cleared its gate');
  await button(dialog, 'Leave it').click();
  await keyboard.press('m');
  await keyboard.press('2');
  await expect(rowsOf(page, 'In progress')).toHaveText([/Announce it/]);
  expect((await call('board.cards')).cards).toContainEqual(expect.objectContaining({ status: 'accepted' }));
});

test('a long column draws only what is in sight, and the filter reaches the rest', async () => {
  const { box, call, create } = createWork();
  for (let made = 0; made < 300; made++) await create({});
  await call('issues.create', { repo: 'web', title: 'Needle' }, API);
  const page = await openView(box, '#/board');
  await expect(region(page, 'Open').locator('header')).toHaveText('Open301');
  expect(await rowsOf(page, 'Open').count()).toBeLessThan(40);
  await page.getByRole('searchbox').fill('web needle');
  await expect(rowsOf(page, 'Open')).toHaveText([/Needle/]);
  await page.getByRole('searchbox').fill('haystack');
  await expect(page.getByText('No card matches')).toBeVisible();
});

test("GitHub's changes reach the board: a close outside the gate is flagged, and an outage is stale", async () => {
  const box = createSandbox();
  const github = await startGitHub(box);
  await github.addIssues([{ title: 'Gated', body: bodyOf('Sends once') }, { title: 'Plain' }]);
  const page = await openView(box, '#/board', { env: { LEGION_WS_POLL_SECS: '1' } });
  await expect(rowsOf(page, 'Open')).toHaveCount(2);

  await github.addPull({ body: 'Closes #2' });
  await github.editIssue(1, { state: 'closed' });
  await expect(rowsOf(page, 'In review')).toHaveText([/Plain.*#3/]);
  await expect(rowsOf(page, 'Done')).toHaveText([/Gated.*outside the gate/]);

  await github.fail();
  await expect(page.getByText(/acme\/api is stale.*503/)).toBeVisible();
  await expect(rowsOf(page, 'In review')).toHaveText([/Plain.*stale/]);
  await drag(page, 'Plain', 'Done');
  await expect(page.getByRole('dialog')).toContainText('503');

  await github.recover();
  await expect(page.getByText(/is stale/)).toBeHidden();
  expect(await github.issue(2)).toMatchObject({ state: 'open' });
});
