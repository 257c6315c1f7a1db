import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { missingWindow, openWindow } from '../../support/window.ts';
import { VIEWS } from '../scenes.ts';
import { button, expect } from './room.ts';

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
