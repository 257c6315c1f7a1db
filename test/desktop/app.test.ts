import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/http.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox } from '../support/sandbox.ts';
import { missingWindow, openWindow } from '../support/window.ts';
import { createWork, unsure } from '../support/work.ts';
import { closeWindow, visibility, watchTray } from './outside.ts';

skipWhen(missingWindow());

const call = (page, name, input = {}) => page.evaluate((args) => window.legion.call(...args), [name, input]);

/** Gives a way to read the events that reach the page from now on. */
async function recordEvents(page) {
  await call(page, 'overview.glance');
  await page.evaluate(() => {
    window.events = [];
    window.legion.listen((event) => events.push(event));
  });
  return () => page.evaluate(() => events);
}

test('on a first run in a home called Ana María, a post from the CLI reaches the page', async () => {
  const box = createSandbox({ homeName: 'Ana María' });
  const { page } = await openWindow(box);
  const events = await recordEvents(page);
  box.ok(['post', '--repo', 'api', '--text', 'Hola']);
  await eventually(async () =>
    expect(await events()).toContainEqual({ type: 'change', tables: expect.arrayContaining(['posts']) }),
  );
  expect(JSON.stringify(await call(page, 'team.threads'))).toContain('Hola');
});

test("Chromium's profile is in the data directory, which only its owner can read", async () => {
  const box = createSandbox();
  await (await openWindow(box)).app.close();
  expect(fs.statSync(box.data).mode & 0o777).toBe(0o700);
  expect(fs.readdirSync(path.join(box.data, 'window/operator'))).toContain('placement.json');
  expect(fs.existsSync(path.join(box.home, '.config/Legion'))).toBe(false);
});

test('closing the window leaves the app running, and a second start shows it again, up to date', async () => {
  const box = createSandbox();
  const { app, page, display } = await openWindow(box);
  const events = await recordEvents(page);
  await closeWindow(app);
  await eventually(async () => expect(await visibility(app)).toEqual([false]));

  const second = await box.start(['app'], { env: display.env }).done;
  expect(second).toMatchObject({ code: 0, stderr: expect.stringContaining('already running') });
  await eventually(async () => expect(await visibility(app)).toEqual([true]));
  await eventually(async () => expect(await events()).toContainEqual({ type: 'change', tables: ['*'] }));
});

test('with the window closed the tray counts a new ask, opens it on a click, and quits the app', async () => {
  const box = createSandbox();
  const { app, page } = await openWindow(box);
  const events = await recordEvents(page);
  const tray = await watchTray(app);
  await closeWindow(app);

  box.ok(['signal', '--repo', 'api', '--to', 'operator', '--verb', 'question', '--note', 'Ship it?']);
  await eventually(async () => expect(await tray.tooltip()).toContain('1 item needs you'));
  expect(await tray.image()).toContain('tray-attention');

  await tray.click('1 item needs you');
  await eventually(async () =>
    expect(await events()).toContainEqual({ type: 'navigate', to: '#/needs-you' }),
  );
  expect(await visibility(app)).toEqual([true]);

  const exit = once(app.process(), 'exit');
  // The app may be gone before it can answer.
  await tray.click('Quit and pause wakes').catch(() => {});
  expect(await exit).toEqual([0, null]);
});

test('a routed criterion raises one notification, which opens it and goes once it is decided', async () => {
  const { box, file, verify, signal, waiting, approve } = createWork();
  await signal('api', 'operator', 'question', { note: 'From before the start' });
  const { app, page } = await openWindow(box);
  const events = await recordEvents(page);
  await app.evaluate(({ Notification }) => {
    globalThis.raised = [];
    Notification.prototype.show = function () {
      raised.push(this);
    };
    Notification.prototype.close = function () {
      raised.splice(raised.indexOf(this), 1);
    };
  });
  const showing = () => app.evaluate(() => raised.map(({ title, body }) => ({ title, body })));
  await closeWindow(app);

  await verify(await file('It prints'), unsure('It prints'));
  await eventually(async () =>
    expect(await showing()).toEqual([{ title: 'api#1 needs your decision', body: 'It prints' }]),
  );
  await app.evaluate(() => void raised[0].emit('click'));
  const to = `#/needs-you/${(await waiting())[0].id}`;
  await eventually(async () => expect(await events()).toContainEqual({ type: 'navigate', to }));
  expect(await visibility(app)).toEqual([true]);

  await approve();
  await eventually(async () => expect(await showing()).toEqual([]));
});

test("an agent's window has no operator rights, and does not stand in for the operator's", async () => {
  const box = createSandbox();
  const message = { to: 'web', verb: 'info', text: 'From the top' };
  const agents = await openWindow(box, { env: { LEGION_AGENT: 'api' } });
  expect((await call(agents.page, 'overview.glance')).value.actor).toBe('agent');
  expect((await call(agents.page, 'team.message', message)).error.code).toBe('OperatorOnly');

  const operators = await openWindow(box);
  expect((await call(operators.page, 'team.message', message)).ok).toBe(true);

  const exit = once(agents.app.process(), 'exit');
  await closeWindow(agents.app).catch(() => {});
  expect(await exit).toEqual([0, null]);
});

test("a window started from a session that the store knows is an agent's", async () => {
  const box = createSandbox();
  const start = {
    hook_event_name: 'SessionStart',
    source: 'startup',
    session_id: 's1',
    cwd: box.repo('api'),
  };
  box.ok(['hook'], { input: JSON.stringify(start) });
  const { page } = await openWindow(box, { env: { CLAUDE_CODE_SESSION_ID: 's1' } });
  expect((await call(page, 'overview.glance')).value.actor).toBe('agent');
});

test('a write that waits for a locked store freezes nothing, and is not lost to quitting', async () => {
  const box = createSandbox();
  const { app, page } = await openWindow(box);
  await call(page, 'overview.glance');
  const holder = new Database(path.join(box.data, 'legion.sqlite'));
  onTestFinished(() => void holder.close());
  holder.exec('BEGIN IMMEDIATE');

  await page.evaluate(() => {
    window.legion.call('team.post', { repo: 'api', text: 'Patient' }).then((reply) => {
      window.reply = reply;
    });
  });
  for (let turn = 0; turn < 5; turn++) expect(await visibility(app)).toEqual([true]);
  expect(await page.evaluate(() => window.reply)).toBeUndefined();

  const exit = once(app.process(), 'exit');
  await app.evaluate(({ app }) => new Promise((quitting) => app.on('will-quit', () => quitting()).quit()));
  holder.exec('COMMIT');
  expect(await exit).toEqual([0, null]);
  expect(box.ok(['bullpen', '--repo', 'web'])).toContain('Patient');
});

test('the window opens where it was left, which is saved as it moves, or on this screen when its own has gone', async () => {
  const box = createSandbox();
  const bounds = { x: 60, y: 80, width: 900, height: 640 };
  const boundsIn = ({ app }) =>
    app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  const first = await openWindow(box);
  await first.app.evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setBounds(to), bounds);
  await eventually(async () => expect(await boundsIn(first)).toEqual(bounds));
  const file = path.join(box.data, 'window/operator/placement.json');
  await eventually(() => expect(JSON.parse(fs.readFileSync(file, 'utf8'))).toMatchObject(bounds));
  await first.app.close();
  const second = await openWindow(box);
  expect(await boundsIn(second)).toEqual(bounds);
  await second.app.close();

  box.write(file, { ...bounds, x: 4000 });
  // The display is 1600 by 1000.
  expect(await boundsIn(await openWindow(box))).toMatchObject({ x: 160, width: 1280 });
});
