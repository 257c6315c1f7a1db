import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { missingWindow } from '../../support/window.ts';
import { API, createWork, unsure } from '../../support/work.ts';
import { button, expect, field, openView, region, rowsOf } from './room.ts';

skipWhen(missingWindow());

async function withTwoCriteria(options) {
  const work = createWork();
  const issue = await work.file('First <b>one</b>', 'Second one');
  await work.verify(issue, unsure('First <b>one</b>'), unsure('Second one'));
  const page = await openView(work.box, '#/needs-you', options);
  const pane = region(page, 'Criterion to decide');
  await expect(pane.getByRole('paragraph').first()).toHaveText('First <b>one</b>');
  return { ...work, issue, page, pane };
}

test('criteria are decided from the keyboard, and a double press does not decide the next', async () => {
  const { page, pane, issue, gate, waiting } = await withTwoCriteria();
  await expect(button(pane, 'Approve')).toBeEnabled();
  await page.keyboard.press('a');
  await page.keyboard.press('a');
  await expect(rowsOf(page, 'Waiting for you')).toHaveText([/Second one/]);
  await expect(button(pane, 'Reject')).toBeEnabled();
  expect(await waiting()).toMatchObject([{ criterion: 'Second one' }]);

  await page.keyboard.press('x');
  await page.keyboard.type('Not shown');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByText('Nothing needs you')).toBeVisible();
  expect(await gate(issue)).toMatchObject({ state: 'rejected' });
});

test('an item that is settled elsewhere leaves no other under the pointer', async () => {
  const { page, pane, approve } = await withTwoCriteria();
  await approve();
  await expect(page.getByText('This no longer needs you')).toBeVisible();
  await expect(pane).toBeHidden();
  await button(page, 'Show the first that does').click();
  await expect(pane.getByRole('paragraph').first()).toHaveText('Second one');
});

test("a click in an agent's window decides nothing, and is audited", async () => {
  const { pane, waiting, trail } = await withTwoCriteria({ env: { LEGION_AGENT: 'api' } });
  await button(pane, 'Approve').click();
  await expect(pane.getByRole('alert')).toContainText('Only the operator');
  expect(await waiting()).toHaveLength(2);
  expect(trail().at(-1)).toMatch(/api approve\S* rejected/);
});

test('a question and a task for the operator arrive, and are settled in place', async () => {
  const { box, call, signal, inbox, card } = createWork();
  await signal('api', 'operator', 'question', { note: 'Which carrier first?' });
  const page = await openView(box, '#/needs-you');
  const rows = rowsOf(page, 'Waiting for you');
  const task = await call('tasks.create', { from: 'api', to: 'operator', text: 'Renew the key' }, API);
  await expect(rows).toHaveText([/Which carrier first/, /Renew the key/]);

  await field(page, 'Reply').fill('The cheap one');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(rows).toHaveText([/Renew the key/]);
  expect(JSON.stringify(await inbox('api'))).toContain('The cheap one');

  await button(region(page, 'Task'), 'Mark as done').click();
  await expect(page.getByText('Nothing needs you')).toBeVisible();
  expect(await card(task.id)).toMatchObject({ status: 'done' });
});
