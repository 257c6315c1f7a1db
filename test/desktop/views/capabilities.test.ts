import { test } from 'vitest';
import { AGENT, CONTRACT, createCapable } from '../../support/capabilities.ts';
import { skipWhen } from '../../support/requires.ts';
import { missingWindow } from '../../support/window.ts';
import { faultsOf } from '../faults.ts';
import { button, expect, field, openView, region, rowsOf } from './room.ts';

skipWhen(missingWindow());

test('the operator runs a handed-over command, settles a wall and trusts an edit, by click', async () => {
  const { box, trust, run, call, write, exists, told } = await createCapable();
  await trust();
  // An answer wakes its agent, and a wake that cannot start would join the list.
  await call('watch.pause');
  await run('drop', ['file=data.db']);
  const page = await openView(box, '#/needs-you');
  const pane = region(page, 'Handed over');
  await expect(pane).toContainText('files.mjs drop data.db');
  expect(exists('data.db')).toBe(true);
  await button(pane, 'Run it').click();
  await expect(region(pane, 'Output')).toContainText('drop done');
  expect(exists('data.db')).toBe(false);

  await call('handovers.wall', { repo: 'api', line: 'Sign in <b>here</b>' }, AGENT);
  await expect(rowsOf(page, 'Waiting for you')).toHaveCount(2);
  await button(pane, 'Close').click();
  await expect(pane).toContainText('Sign in <b>here</b>');
  await button(pane, 'Mark as done').click();
  await expect(page.getByText('Nothing needs you')).toBeVisible();

  write('contract.toml', CONTRACT.replace('"destructive"', '"change"'));
  await run('echo');
  const review = region(page, 'Commands to trust');
  await expect(review.locator('[data-tone=danger]')).toContainText('tier = "destructive"');
  await expect(review.locator('[data-tone=good]')).toContainText('tier = "change"');
  await button(review, 'Trust').click();
  await expect(page.getByText('Nothing needs you')).toBeVisible();
  expect(told().map((text) => text.split(' ')[1])).toEqual(['answer:done', 'answer:done', 'info:trusted']);
});

test("on the repo's page the operator trusts a capability, runs an action and revokes it", async () => {
  const { box, exists } = await createCapable();
  const page = await openView(box, '#/repos/api');
  const card = region(page, 'db');
  const dialog = page.getByRole('dialog');
  await expect(button(card, 'Run drop')).toBeDisabled();
  await button(card, 'Review and trust').click();
  await expect(dialog).toContainText('fs.rmSync(file)');
  expect(await faultsOf(page)).toEqual([]);
  await button(dialog, 'Trust').click();

  await button(card, 'Run drop').click();
  await field(dialog, 'file').fill('../data.db');
  await expect(dialog).toContainText('must be a path inside');
  await field(dialog, 'file').fill('data.db');
  await expect(dialog).toContainText('files.mjs drop data.db');
  await button(dialog, 'Run it').click();
  await expect(dialog).toContainText('drop done');
  expect(exists('data.db')).toBe(false);
  expect(await faultsOf(page)).toEqual([]);
  await button(dialog, 'Close').click();
  await expect(region(page, 'Recent runs')).toContainText('succeeded');

  await button(card, 'Files').click();
  await button(dialog, 'Revoke trust').click();
  await expect(button(card, 'Run drop')).toBeDisabled();
});

test('a command that has run leaves Needs you when the operator moves on', async () => {
  const { box, trust, run, call } = await createCapable();
  await trust();
  await call('watch.pause');
  await run('drop', ['file=data.db']);
  const page = await openView(box, '#/needs-you');
  const rows = rowsOf(page, 'Waiting for you');
  await button(page, 'Run it').click();
  await expect(region(page, 'Output')).toContainText('drop done');
  await call('handovers.wall', { repo: 'api', line: 'Sign in' }, AGENT);
  await rows.filter({ hasText: 'Sign in' }).click();
  await expect(rows).toHaveText([/Sign in/]);
});
