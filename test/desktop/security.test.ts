import { expect, test } from 'vitest';
import { eventually, linkOf, startBystander } from '../support/http.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox } from '../support/sandbox.ts';
import { missingWindow, openWindow } from '../support/window.ts';

skipWhen(missingWindow());

test('the page has the bridge and nothing of Node or Electron', async () => {
  const { app, page } = await openWindow(createSandbox());
  const seen = await page.evaluate(() => ({
    origin: location.origin,
    bridge: Object.keys(window.legion).sort(),
    leaks: ['require', 'process', 'Buffer', 'module', 'ipcRenderer'].filter((name) => name in window),
  }));
  expect(seen).toEqual({
    origin: 'legion://app',
    bridge: ['call', 'chooseFolder', 'listen', 'saveFile'],
    leaks: [],
  });
  const window = await app.browserWindow(page);
  expect(await window.evaluate((self) => self.webContents.getLastWebPreferences())).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
});

test('the CSP stops remote loads and inline scripts', async () => {
  const bystander = await startBystander();
  const { page } = await openWindow(createSandbox());
  await page.evaluate((url) => {
    window.refused = new Set();
    document.addEventListener('securitypolicyviolation', (event) => refused.add(event.effectiveDirective));
    const add = (tag, properties) =>
      document.body.append(Object.assign(document.createElement(tag), properties));
    add('img', { src: `${url}/image` });
    add('iframe', { src: `${url}/frame` });
    add('link', { rel: 'stylesheet', href: `${url}/style` });
    add('script', { src: `${url}/script` });
    add('script', { text: 'window.ran = true' });
    fetch(`${url}/fetch`).catch(() => {});
  }, bystander.url);
  await eventually(async () =>
    expect(await page.evaluate(() => [...refused].sort())).toEqual([
      'connect-src',
      'frame-src',
      'img-src',
      'script-src-elem',
      'style-src-elem',
    ]),
  );
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(bystander.requests).toEqual([]);
});

test('the window goes nowhere else, and only web links reach the system browser', async () => {
  const { url, requests } = await startBystander();
  const box = createSandbox();
  const { app, page } = await openWindow(box);
  await app.evaluate(({ shell }) => {
    globalThis.opened = [];
    shell.openExternal = async (address) => void opened.push(address);
  });
  await page.evaluate(
    ([web, file]) => {
      window.stayed = true;
      for (const address of [file, 'legion-test-scheme://run', `${web}/popup`]) window.open(address);
      location.href = `${web}/away`;
    },
    [url, `file://${box.write('private.txt', 'secret')}`],
  );
  await eventually(async () =>
    expect(await app.evaluate(() => opened)).toEqual([`${url}/popup`, `${url}/away`]),
  );
  const windows = await app.evaluate(({ BrowserWindow }) =>
    Promise.all(
      BrowserWindow.getAllWindows().map(({ webContents }) => webContents.executeJavaScript('stayed')),
    ),
  );
  expect(windows).toEqual([true]);
  expect(requests).toEqual([]);
});

test('the page may write to the clipboard and has no other permission', async () => {
  const { app, page } = await openWindow(createSandbox());
  await page.evaluate(() => navigator.clipboard.writeText('an id'));
  await eventually(async () =>
    expect(await app.evaluate(({ clipboard }) => clipboard.readText())).toBe('an id'),
  );
  const outcomes = await page.evaluate(async () => ({
    read: await navigator.clipboard.readText().catch(({ name }) => name),
    notifications: await Notification.requestPermission(),
    place: (await navigator.permissions.query({ name: 'geolocation' })).state,
  }));
  expect(outcomes).toEqual({ read: 'NotAllowedError', notifications: 'denied', place: 'denied' });
});

test('a window other than the control room gets no answer, even with the same preload', async () => {
  const { app } = await openWindow(createSandbox());
  const answer = await app.evaluate(async ({ app, BrowserWindow }) => {
    const preload = `${app.getAppPath()}/out/preload/index.cjs`;
    const stranger = new BrowserWindow({ show: false, webPreferences: { preload } });
    await stranger.loadURL('legion://app/');
    return stranger.webContents.executeJavaScript(`legion.call('overview.glance', {}).catch(String)`);
  });
  expect(answer).toContain('Legion answers only its own window');
});

test('a real browser that follows the link from another site is let in, and keeps the cookie from that site', async () => {
  const box = createSandbox();
  const bystander = await startBystander();
  const link = await linkOf(box.start(['serve', '--port', '0']));
  const { app } = await openWindow(box);
  const opening = app.waitForEvent('window');
  await app.evaluate(({ BrowserWindow }, url) => {
    globalThis.browser = new BrowserWindow({ webPreferences: { partition: 'plain-browser' } });
    return browser.loadURL(url);
  }, `http://localhost:${bystander.port}/`);
  const page = await opening;

  await page.evaluate((url) => location.assign(url), link);
  await page.waitForURL((url) => url.port === new URL(link).port && !url.pathname.startsWith('/enter'));
  const glance = await page.evaluate(async () => {
    const options = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' };
    return (await fetch('call/overview.glance', options)).json();
  });
  expect(glance.value.actor).toBe('operator');

  await page.goto(`${bystander.url}/later`);
  expect(bystander.requests).toContainEqual({ url: '/later', cookie: undefined });
});
