import fs from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { missingWindow } from '../../support/window.ts';
import { button, expect, field, openView, rowsOf } from './room.ts';

skipWhen(missingWindow());

test('the first run connects Claude Code and adds a folder of repos', async () => {
  const box = createSandbox({ homeName: 'Ana María' });
  for (const name of ['code/api', 'code/web']) box.repo(name);
  const page = await openView(box, '#/');

  await button(page, 'Connect Claude Code').click();
  await expect(page.getByText('Connected', { exact: true })).toBeVisible();
  const settings = fs.readFileSync(path.join(box.env.CLAUDE_CONFIG_DIR, 'settings.json'), 'utf8');
  expect(Object.keys(JSON.parse(settings).enabledPlugins)).toEqual([expect.stringMatching(/^legion@/)]);

  await field(page, 'Folder').fill('~/cod');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('~/cod is not a folder');
  await page.keyboard.type('e\n');
  await expect(page.getByRole('img', { name: 'Done' })).toHaveCount(2);
  expect(box.ok(['watch', 'list'])).toMatch(/api.*web/s);

  // A repo's name is a link here as anywhere, and following it ends the setup.
  await expect(button(page, 'Continue')).toBeVisible();
  await page.getByRole('link', { name: 'web' }).click();
  await expect(rowsOf(page, 'Agents')).toHaveText([/api/, /web/]);
});

test('a first run that was skipped does not come back', async () => {
  const page = await openView(createSandbox(), '#/');
  await button(page, 'Skip for now').click();
  await page.reload();
  await expect(page.getByRole('navigation', { name: 'Views' })).toBeVisible();
});
