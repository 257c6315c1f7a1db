import fs from 'node:fs';
import { test } from 'vitest';
import { STORE_PROJECT, watchedCode } from '../../support/indexers.ts';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { missingWindow, openWindow } from '../../support/window.ts';
import { VIEWS } from '../scenes.ts';
import { button, expect, openView, region, rowsOf } from './room.ts';

skipWhen(missingWindow());

test('every view says why it cannot load and offers another try, and shows that it waits', async () => {
  const box = createSandbox();
  box.write(`${box.data}/legion.sqlite`, 'not a database '.repeat(500));
  const { app, page } = await openWindow(box);
  const main = page.getByRole('main');
  async function visit({ name, hash }) {
    await page.evaluate((to) => location.assign(to), hash);
    await expect(main.getByRole('heading', { level: 1 })).toHaveText(new RegExp(name.replace('-', ' '), 'i'));
  }

  // Settings works without the store, which is why the others lead there.
  for (const view of VIEWS.filter(({ name }) => name !== 'settings')) {
    await visit(view);
    await expect(main.getByRole('alert').first(), view.name).toContainText(/Could not load.*is corrupt/);
    await expect(button(main, 'Try again').first()).toBeVisible();
  }

  await app.evaluate(({ ipcMain }) => {
    ipcMain.removeHandler('call');
    ipcMain.handle('call', () => new Promise(() => {}));
  });
  for (const view of VIEWS) {
    await visit(view);
    await expect(main.getByRole('status', { name: 'Loading' }).first(), view.name).toBeVisible();
  }
});

test('Code says that a linked symbol has gone, names a damaged index, and recovers', async () => {
  const { box } = await watchedCode(STORE_PROJECT);
  box.ok(['index', 'api']);
  const page = await openView(box, '#/code/api:typescript:1:renamed:src%252Fstore.ts');
  await expect(region(page, 'Symbol')).toContainText('Could not find the symbol');
  await expect(rowsOf(page, 'Symbols').first()).toBeVisible();

  const folder = `${box.data}/cache/symbols`;
  for (const file of fs.globSync('**/*.sqlite', { cwd: folder }))
    box.write(`${folder}/${file}`, 'damaged '.repeat(500));
  await page.getByRole('searchbox').fill('findPending');
  await expect(page.getByRole('alert')).toContainText(/Could not load the symbols.*index of api is damaged/);

  box.ok(['index', 'api']);
  await expect(rowsOf(page, 'Symbols')).toHaveText([/findPending/]);
}, 240_000);
