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
    nodeIntegrationInSubFrames: false,
    webSecurity: true,
    allowRunningInsecureContent: false,
    experimentalFeatures: false,
    enableBlinkFeatures: '',
    webviewTag: false,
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

/** A plain Chromium page, with none of the control room's confinement. */
async function browserAt(box, url) {
  const { app } = await openWindow(box);
  const opening = app.waitForEvent('window');
  await app.evaluate(({ BrowserWindow }, address) => {
    globalThis.browser = new BrowserWindow({ webPreferences: { partition: 'plain-browser' } });
    return browser.loadURL(address);
  }, url);
  return opening;
}

test('a real browser that follows the link from another site is let in, and keeps the cookie from that site', async () => {
  const box = createSandbox();
  const bystander = await startBystander();
  const link = await linkOf(box.start(['serve', '--port', '0']));
  const page = await browserAt(box, `http://localhost:${bystander.port}/`);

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

test("a page on another local port reads and changes nothing, even in the operator's browser and knowing the path", async () => {
  const box = createSandbox();
  box.ok(['post', '--repo', 'api', '--text', 'Private']);
  const bystander = await startBystander();
  const page = await browserAt(box, await linkOf(box.start(['serve', '--port', '0'])));
  const home = page.url().split('#')[0];
  const feed = `${home}api/feed?unread_for=operator`;
  await page.goto(bystander.url);

  const seen = await page.evaluate(
    async ([home, feed]) => {
      const body = '{"repo":"operator","text":"Forged"}';
      const send = (url, options) =>
        fetch(url, { credentials: 'include', ...options }).then(
          (response) => response.text(),
          () => '',
        );
      const load = (tag) =>
        new Promise((done) => {
          const properties = { src: feed, onload: () => done(''), onerror: () => done('') };
          document.body.append(Object.assign(document.createElement(tag), properties));
        });
      return Promise.all([
        send(feed),
        send(feed, { mode: 'no-cors' }),
        send(`${home}api/post`, { method: 'POST', mode: 'no-cors', body }),
        send(`${home}call/team.post`, {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body,
        }),
        ...['img', 'script', 'iframe'].map(load),
      ]);
    },
    [home, feed],
  );
  expect(seen.join('')).toBe('');
  await page.evaluate((url) => location.assign(url), feed);
  await page.getByText('Legion answers only its own pages.').waitFor();

  await page.goto(home);
  const unread = await page.evaluate(async (url) => (await fetch(url)).json(), feed);
  expect(unread.map(({ text }) => text)).toEqual(['Private']);
});

test("the window's session fetches nothing from the web or the disk, whatever the page's CSP", async () => {
  const { url, requests } = await startBystander();
  const box = createSandbox();
  const { app } = await openWindow(box);
  const outcomes = await app.evaluate(
    ({ BrowserWindow }, addresses) =>
      Promise.all(
        addresses.map((one) => new BrowserWindow({ show: false }).loadURL(one).catch(({ code }) => code)),
      ),
    [url, `file://${box.write('private.txt', 'secret')}`],
  );
  expect(outcomes).toEqual(['ERR_BLOCKED_BY_CLIENT', 'ERR_BLOCKED_BY_CLIENT']);
  expect(requests).toEqual([]);
});
