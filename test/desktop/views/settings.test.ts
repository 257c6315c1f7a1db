import fs from 'node:fs';
import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { missingWindow } from '../../support/window.ts';
import { faultsOf } from '../faults.ts';
import { settle } from '../scenes.ts';
import { button, expect, openView, region, segment } from './room.ts';

skipWhen(missingWindow());

test('Settings removes a repo and disconnects only when confirmed, and keeps the theme', async () => {
  const box = createSandbox();
  box.ok(['init']);
  box.ok(['watch', 'add', box.repo('api'), '--agent', 'backend']);
  const page = await openView(box, '#/settings', { colorScheme: 'light' });
  const dialog = page.getByRole('dialog');

  await button(page, 'Remove api').click();
  await expect(dialog).toBeVisible();
  await page.keyboard.press('Escape');
  expect(box.ok(['watch', 'list'])).toContain('backend');
  await button(page, 'Remove api').click();
  await button(dialog, 'Remove').click();
  await expect(button(page, 'Remove api')).toHaveCount(0);
  expect(box.ok(['watch', 'list'])).not.toContain('backend');

  await expect(region(page, 'Doctor')).not.toContainText('is not connected');
  await button(page, 'Disconnect').click();
  expect(await faultsOf(page)).toEqual([]);
  await button(dialog, 'Disconnect').click();
  await expect(region(page, 'Claude Code')).toContainText('Not connected');
  await expect(region(page, 'Doctor')).toContainText('is not connected');

  const body = page.locator('body');
  await expect(body).toHaveCSS('background-color', 'rgb(244, 244, 246)');
  await segment(page, 'Dark').click();
  await page.reload();
  await expect(body).toHaveCSS('background-color', 'rgb(16, 17, 19)');
});

test("Settings sets a repo's guards, message rule and checks, and keeps the form on a mistake", async () => {
  const box = createSandbox();
  box.ok(['watch', 'add', box.repo('api')]);
  const page = await openView(box, '#/settings');
  const dialog = page.getByRole('dialog');

  await button(page, 'Edit the guards and checks of api').click();
  await segment(dialog, 'Warn only').click();
  await segment(dialog, 'Relaxed').click();
  await dialog.getByLabel('Checks', { exact: true }).fill('npm test');
  await button(dialog, 'Save').click();
  await expect(dialog).toContainText('is not a check');
  await dialog.getByLabel('Checks', { exact: true }).fill('test = npm test');
  await button(dialog, 'Save').click();
  await expect(region(page, 'Repos')).toContainText('guards only warn');
  expect(box.json(['guards', 'list', '--repo', 'api']).policy).toEqual({
    guards: 'warn',
    commit_messages: 'relaxed',
    checks: { test: 'npm test' },
  });
});

test('Repair mends a broken connection at once, and asks first when that takes agents from other data', async () => {
  const box = createSandbox();
  const other = `${box.home}/other-data`;
  box.ok(['init'], { env: { LEGION_DATA_DIR: other } });
  const settings = `${box.env.CLAUDE_CONFIG_DIR}/settings.json`;
  const page = await openView(box, '#/settings');
  const [client, dialog] = [region(page, 'Claude Code'), page.getByRole('dialog')];

  await expect(client).toContainText(`Claude Code uses other Legion data, in ${other}`);
  await button(client, 'Repair').click();
  await button(dialog, 'Cancel').click();
  expect(fs.readFileSync(settings, 'utf8')).toContain(other);
  await button(client, 'Repair').click();
  await button(dialog, 'Switch').click();
  await expect(client).toContainText('Connected');
  expect(fs.readFileSync(settings, 'utf8')).not.toContain(other);

  const { enabledPlugins, ...rest } = JSON.parse(fs.readFileSync(settings, 'utf8'));
  box.write(settings, { ...rest, enabledPlugins: { [Object.keys(enabledPlugins)[0]]: false } });
  await page.reload();
  await expect(client).toContainText('The plugin is switched off');
  await button(client, 'Repair').click();
  await expect(client).toContainText('Connected');
  expect(JSON.parse(fs.readFileSync(settings, 'utf8')).enabledPlugins).toEqual(enabledPlugins);
});

test('an address, the outline, j and k lead to a section, which stays in sight while the others load', async () => {
  const box = createSandbox();
  const page = await openView(box, '#/settings?at=backups', { size: { width: 1024, height: 640 } });
  const outline = page.getByRole('navigation', { name: 'Sections' });
  async function expectAt(name) {
    await expect(page.getByRole('heading', { name, exact: true })).toBeInViewport();
    await expect(outline.locator('[aria-current]')).toHaveText(name);
  }
  await settle(page);
  await expectAt('Backups');
  await page.keyboard.press('Tab');
  await expect(button(page, 'Back up now')).toBeFocused();
  await page.keyboard.press('k');
  await expectAt('Cluster');

  await page.keyboard.press('Home');
  await expectAt('Claude Code');
  await outline.getByRole('link', { name: 'Cluster' }).click();
  await expectAt('Cluster');
  await outline.getByRole('link', { name: 'About' }).click();
  await expectAt('About');
});
