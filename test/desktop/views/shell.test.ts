import fs from 'node:fs';
import { test } from 'vitest';
import { linkOf, startBystander } from '../../support/http.ts';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { createTeam } from '../../support/team.ts';
import { missingWindow, openWindow } from '../../support/window.ts';
import { button, expect, field, openView, region, rowsOf } from './room.ts';

skipWhen(missingWindow());

test('HTML, remote images, script links and a megabyte stay text, in every view', async () => {
  const { box, post, reflect, idOf } = createTeam();
  const { url, requests } = await startBystander();
  const html = `<img src="${url}/tag" onerror="document.title='run'"><script>document.title='run'</script>`;
  const text = `${html} ![pixel](${url}/image) [click](javascript:alert(1)) <file:///notes> [web](${url}/link)`;
  const huge = await post('api', `${'['.repeat(2 ** 20 - 3)}END`);
  await post('api', text);
  await reflect(text);
  await idOf('checkpoint.save', { repo: 'api', text });
  const page = await openView(box, '#/bullpen');

  for (const [keys, pane] of [
    ['gb', 'Thread'],
    ['gm', 'Reflection'],
    ['gt', 'Agent'],
  ]) {
    await expect(page.getByRole('listbox')).toBeVisible();
    await page.keyboard.type(keys);
    await expect(region(page, pane)).toContainText(
      `${html} [image: pixel, ${url}/image] click (javascript:alert(1))`,
    );
    await expect(page.locator('main').locator('img, script')).toHaveCount(0);
    const links = await page.locator('a:not([href^="#/"])').evaluateAll((all) => all.map(({ href }) => href));
    expect(links).toContain(`${url}/link`);
    expect(links.filter((link) => !link.startsWith(url))).toEqual([]);
  }

  await page.evaluate((to) => location.assign(to), `#/bullpen/${huge}`);
  await button(page, 'Show all 1,048,576 characters').click();
  await expect(page.getByRole('log').getByText(/END$/)).toBeAttached();
  expect(await page.getByRole('log').evaluate((log) => log.scrollWidth - log.clientWidth)).toBe(0);

  await field(page, 'Reply').fill('x'.repeat(2 ** 20 + 1));
  await button(page, 'Send').click();
  await expect(page.getByRole('alert')).toContainText('1 MiB');
  expect((await field(page, 'Reply').inputValue()).length).toBe(2 ** 20 + 1);
  expect([await page.title(), requests]).toEqual(['Legion', []]);
});

test('a corrupt store shows what is wrong, leads to the doctor, and is read again once it is gone', async () => {
  const box = createSandbox();
  const file = box.write(`${box.data}/legion.sqlite`, 'not a database '.repeat(500));
  const page = await openView(box, '#/bullpen');
  await expect(page.getByRole('alert')).toContainText(/Could not load the bullpen.*is corrupt/);
  await page.getByRole('link', { name: 'Run the doctor in Settings' }).click();
  await expect(region(page, 'Doctor').getByRole('img', { name: 'Failure' }).first()).toBeVisible();
  await expect(region(page, 'Doctor')).toContainText('corrupt');

  await page.keyboard.type('gb');
  await expect(button(page, 'Try again')).toBeVisible();
  fs.renameSync(file, `${file}.corrupt`);
  box.ok(['post', '--repo', 'api', '--text', 'Back again']);
  // The window may have noticed by itself.
  await button(page, 'Try again').evaluateAll((buttons) => buttons[0]?.click());
  await expect(rowsOf(page, 'Threads')).toHaveText([/Back again/]);
  box.ok(['post', '--repo', 'api', '--text', 'And live']);
  await expect(rowsOf(page, 'Threads')).toHaveText([/And live/, /Back again/]);
});

test("an agent's window says so, refuses to write as the operator, and keeps the draft", async () => {
  const { box, signal, inbox, pending } = createTeam();
  await signal('api', 'operator', 'question', { note: 'May I?' });
  const page = await openView(box, '#/bullpen', { env: { LEGION_AGENT: 'api' } });
  await expect(page.getByText('An agent started this window')).toBeVisible();

  for (const name of ['Reply', 'Post']) {
    if (name === 'Post') await button(page, 'New message').click();
    await field(page, name).fill('You may');
    await button(page, 'Send').click();
    await expect(page.getByRole('alert')).toContainText('operator');
    await expect(field(page, name)).toHaveValue('You may');
  }
  expect(await inbox('api')).toEqual([]);
  expect(await pending('operator')).toHaveLength(1);
});

test('through legion serve a browser is live, can reply, and says when the server has gone', async () => {
  const { box, signal } = createTeam();
  await signal('api', 'web', 'info', { note: 'Before' });
  const server = box.start(['serve', '--port', '0']);
  const link = await linkOf(server);
  // A window with no preload and a session of its own is a plain browser.
  const { app } = await openWindow(createSandbox());
  const opening = app.waitForEvent('window');
  await app.evaluate(({ BrowserWindow }, url) => {
    globalThis.browser = new BrowserWindow({ width: 1100, webPreferences: { partition: 'plain-browser' } });
    return browser.loadURL(url);
  }, link);
  const page = await opening;
  await page.getByRole('link', { name: 'Bullpen' }).click();
  await expect(rowsOf(page, 'Threads')).toHaveText([/Before/]);

  box.ok(['signal', '--repo', 'api', '--to', 'operator', '--verb', 'question', '--note', 'Ship it?']);
  await rowsOf(page, 'Threads').filter({ hasText: 'Ship it?' }).click();
  await expect(region(page, 'Thread')).toContainText('Ship it?');
  await field(page, 'Reply').fill('From a browser');
  await button(page, 'Send').click();
  await expect(region(page, 'Thread')).toContainText('answered');
  expect(box.ok(['inbox', '--repo', 'api'])).toContain('From a browser');

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Resolve the thread');
  await page.keyboard.press('Escape');

  server.kill('SIGINT');
  await expect(page.getByText('The connection to Legion is lost')).toBeVisible();
  await expect(region(page, 'Thread')).toContainText('From a browser');
});

test('at the smallest size, and with a long name, every control of the bullpen is in the window', async () => {
  const { box, signal } = createTeam();
  await signal('customer-notification-service-v2', 'operator', 'question', { note: 'Ship it?' });
  const page = await openView(box, '#/bullpen', { size: { width: 720, height: 480 } });
  await expect(button(page, 'Send')).toBeVisible();
  for (const control of await page.locator('main').locator('button, select, textarea').all())
    await expect(control).toBeInViewport({ ratio: 0.99 });
  const recipient = rowsOf(page, 'Threads').getByText('You', { exact: true });
  expect(await recipient.evaluate((name) => name.scrollWidth - name.clientWidth)).toBe(0);
});
