import fs from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { fillLog, tamper } from '../../support/audit.ts';
import { OPERATOR } from '../../support/core.ts';
import { linkOf } from '../../support/http.ts';
import { createPair, meet } from '../../support/nodes.ts';
import { skipWhen } from '../../support/requires.ts';
import { missingWindow, openWindow } from '../../support/window.ts';
import { createWork } from '../../support/work.ts';
import { resize } from '../scenes.ts';
import { button, expect, field, openView, region, rowsOf } from './room.ts';

skipWhen(missingWindow());

test('a refusal and an override arrive live, and are filtered and inspected from the keyboard', async () => {
  const { box, file, close, closeRefusal } = createWork();
  const page = await openView(box, '#/audit');
  const [rows, pane, { keyboard }] = [rowsOf(page, 'Audit log'), region(page, 'Audit row'), page];
  await expect(page.getByText('Nothing has been logged yet')).toBeVisible();
  const issue = await file('Sends once');
  await closeRefusal(issue);
  await close(issue, { force: true, 'force-reason': 'The launch is tonight' }, OPERATOR);
  await expect(rows).toHaveText([/You.*Override.*launch is tonight/, /api.*Refused/, /create-issue/]);

  await keyboard.press('o');
  await expect(rows).toHaveCount(2);
  await keyboard.press('j');
  await expect(region(page, 'Details')).toContainText('The launch is tonight');
  // The clock has 24 hours, as in the list.
  await expect(pane).toContainText(/\d\d:\d\d:\d\dRepo/);
  await expect(pane.getByRole('link', { name: 'issue #1' })).toHaveAttribute('href', '#/board/api%231');
  await keyboard.press('Escape');
  await expect(pane).toBeHidden();
  await field(page, 'Who').selectOption('api');
  await expect(rows).toHaveText([/Refused/]);
  await field(page, 'To').fill('2020-01-01');
  await button(page, 'Clear filters').click();
  await expect(rows).toHaveCount(3);
});

test('a long log is paged with few rows in the page, and verifying leads to the altered one', async () => {
  const { box, core } = createWork();
  fillLog(core, 500);
  const page = await openView(box, '#/audit');
  const rows = rowsOf(page, 'Audit log');
  await expect(async () => {
    await page.getByRole('listbox').evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await expect(rows.last()).toContainText('#1api', { timeout: 200 });
  }).toPass();
  expect(await rows.count()).toBeLessThan(60);
  await resize(page, 1024);
  await rows.last().click();
  await expect(region(page, 'Audit row')).toBeVisible();
  const leftOf = async (text) =>
    (await page.getByText(text, { exact: true }).and(page.locator('span')).first().boundingBox()).x;
  expect(await leftOf('Outcome')).toBe(await leftOf('Done'));
  await page.keyboard.press('Escape');

  await page.keyboard.press('v');
  await expect(page.getByText('The chain is intact: 500 rows')).toBeVisible();
  tamper(core, "UPDATE audit_log SET details = 'not JSON' WHERE seq = 250");
  await button(page, 'Verify the chain').click();
  await page.getByRole('alert').filter({ hasText: 'Row 250' }).getByRole('link').click();
  await expect(region(page, 'Audit row')).toContainText(/issue #250.*not JSON/);
});

test('the window and a browser export the same CSV, of every row that the filters select', async () => {
  const { box, core } = createWork();
  fillLog(core, 300, (n) => n % 2 && { agent: 'café' });
  const expected = `\uFEFF${box.ok(['audit', '--csv', '--repo', 'café'])}\n`;
  const { app, page } = await openWindow(box, { hash: '#/audit?repo=café' });
  // The system's save dialog is out of Playwright's reach.
  async function exportTo(filePath) {
    await app.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, filePath);
    await button(page, 'Export CSV').click();
  }
  await exportTo(path.join(box.home, 'missing/window.csv'));
  await expect(page.getByText('Could not save the file. ENOENT')).toBeVisible();
  await exportTo(path.join(box.home, 'window.csv'));
  await expect(page.getByText('Exported 150 rows.')).toBeVisible();
  expect(fs.readFileSync(path.join(box.home, 'window.csv'), 'utf8')).toBe(expected);

  // A window with no preload and a session of its own is a plain browser.
  const [url, file] = [await linkOf(box.start(['serve', '--port', '0'])), path.join(box.home, 'browser.csv')];
  const opening = app.waitForEvent('window');
  await app.evaluate(
    ({ BrowserWindow }, { url, file }) => {
      globalThis.browser = new BrowserWindow({ width: 1100, webPreferences: { partition: 'plain-browser' } });
      browser.webContents.session.on('will-download', (_event, item) => item.setSavePath(file));
      return browser.loadURL(url);
    },
    { url, file },
  );
  const browser = await opening;
  await browser.evaluate(() => location.assign('#/audit?repo=café'));
  await button(browser, 'Export CSV').click();
  await expect.poll(() => fs.existsSync(file) && fs.readFileSync(file, 'utf8')).toBe(expected);
});

test("an edit that lost to another machine's arrives live, as text, and leads to its issue", async () => {
  const [a, b] = await createPair();
  await a.file('Sends once');
  await meet(a, b);
  const page = await openView(a.box, '#/audit');
  const tab = page.getByText('Conflicts', { exact: true });
  await expect(rowsOf(page, 'Audit log')).toHaveCount(1);
  await expect(tab).toBeHidden();
  await a.call('issues.edit', a.on(1, { title: '<b>From A</b>' }));
  await b.call('issues.edit', b.on(1, { title: 'From B' }));
  await meet(a, b);

  await tab.click();
  const entry = page.getByRole('article', { name: 'title of issue api#1' });
  await expect(entry).toContainText(/^The title of issue api#1The lost change was made on /);
  await expect(entry.getByRole('definition')).toHaveText(['<b>From A</b>', 'From B']);
  await expect(entry.getByRole('link')).toHaveAttribute('href', '#/board/api%231');
});
