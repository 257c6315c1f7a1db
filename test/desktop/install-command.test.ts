import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { skipWhen } from '../support/requires.ts';
import { createSandbox } from '../support/sandbox.ts';
import { missingWindow, openWindow } from '../support/window.ts';

skipWhen(missingWindow());

test("the menu installs the command but never over another's file, and Settings takes it away", async () => {
  const box = createSandbox();
  const file = box.write('.local/bin/legion', 'The Rust one');
  const { app, page } = await openWindow(box, { env: { PATH: `${path.dirname(file)}:${box.env.PATH}` } });
  /** Gives what the native dialog would have shown. */
  const chooseItem = () =>
    app.evaluate(
      ({ Menu, dialog }) =>
        new Promise((resolve) => {
          dialog.showMessageBox = async (shown) => resolve(shown);
          const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu?.items ?? []);
          items.find(({ label }) => label === 'Install command line tool').click();
        }),
    );

  await page.getByRole('button', { name: 'Connect Claude Code' }).waitFor();
  expect(await chooseItem()).toMatchObject({
    type: 'error',
    detail: expect.stringContaining('there already'),
  });
  fs.rmSync(file);
  expect(await chooseItem()).toMatchObject({ type: 'info', message: `Installed ${file}` });
  expect((await box.start(['--version'], { program: [file] }).done).stdout).toMatch(/^legion \d/);

  await page.evaluate(() => location.assign('#/settings'));
  await page.getByRole('button', { name: 'Remove command line tool' }).click();
  await page.getByText('Not installed').waitFor();
  expect(fs.existsSync(file)).toBe(false);
});
