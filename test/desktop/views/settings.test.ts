import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { missingWindow } from '../../support/window.ts';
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
  await button(dialog, 'Disconnect').click();
  await expect(region(page, 'Claude Code')).toContainText('Not connected');
  await expect(region(page, 'Doctor')).toContainText('is not connected');

  const body = page.locator('body');
  await expect(body).toHaveCSS('background-color', 'rgb(244, 244, 246)');
  await segment(page, 'Dark').click();
  await page.reload();
  await expect(body).toHaveCSS('background-color', 'rgb(16, 17, 19)');
});
