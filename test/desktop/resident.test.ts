import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { onTestFinished, test } from 'vitest';
import { isAlive } from '../../main/core/platform/processes.ts';
import { findResident } from '../../main/core/watch/resident.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox } from '../support/sandbox.ts';
import { createWakes, eventually } from '../support/wakes.ts';
import { missingWindow, openWindow } from '../support/window.ts';
import { closeWindow, visibility, watchTray } from './outside.ts';
import { button, expect } from './views/room.ts';

skipWhen(missingWindow());

async function openResident(team, options) {
  const window = await openWindow(team.box, options);
  await eventually(() => findResident(team.paths)?.role === 'app');
  return window;
}

/** Quits by `how`, and gives the titles of the notifications that the app raised on its way out. */
async function quit({ box }, app, how = () => app.evaluate(({ app }) => app.quit())) {
  const file = box.write('notifications', '');
  await app.evaluate(({ Notification }, to) => {
    const { show } = Notification.prototype;
    Notification.prototype.show = function () {
      process.getBuiltinModule('node:fs').appendFileSync(to, `${this.title}\n`);
      show.call(this);
    };
  }, file);
  const exit = once(app.process(), 'exit');
  // The app may be gone before it can answer.
  await how().catch(() => {});
  await exit;
  return fs.readFileSync(file, 'utf8').split('\n').slice(0, -1);
}

test("the app takes over from a daemon, whose woken agent lives on, and nothing takes the app's place", async () => {
  const team = createWakes();
  team.act('web', { stays: true, prints: 'Still here' });
  const daemon = await team.daemon();
  const { port } = findResident(team.paths);
  await team.ask('api', 'web');
  await team.started();

  const { page } = await openResident(team, { hash: '#/team/web' });
  await daemon.done;
  const app = findResident(team.paths);
  expect(app.port).toBe(port);
  await expect(page.getByRole('region', { name: 'Terminal of web' })).toContainText('Still here');

  expect(team.box.legion(['daemon-stop'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('the app'),
  });
  expect(await team.box.start(['daemon', '--port', '0']).done).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running'),
  });
  expect(findResident(team.paths).pid).toBe(app.pid);
  const wakes = await team.history();
  expect(wakes).toMatchObject([{ state: 'running' }]);
  expect(isAlive(wakes[0])).toBe(true);
});

test('with the window closed a signal wakes its agent, and the tray pauses and resumes wakes', async () => {
  const team = createWakes();
  team.act('web', { stays: true });
  const { app } = await openResident(team);
  const tray = await watchTray(app);
  await closeWindow(app);

  await team.ask('api', 'web');
  expect(await team.started()).toMatchObject({ repo: 'web' });
  await expect.poll(tray.tooltip).toContain('Working: web');

  await tray.click('Pause wakes');
  await expect.poll(tray.tooltip).toContain('Wakes are paused');
  await team.held(await team.ask('web', 'api'), 'paused');
  await tray.click('Resume wakes');
  expect(await team.started(2)).toMatchObject({ repo: 'api' });
  expect(await visibility(app)).toEqual([false]);
});

test('quitting pauses wakes and says so, leaves a woken agent at work, and the next launch offers to resume', async () => {
  const team = createWakes();
  team.act('web', { stays: true });
  const { app } = await openResident(team);
  const tray = await watchTray(app);
  await team.ask('api', 'web');
  await team.started();

  const child = app.process();
  expect(await quit(team, app, () => tray.click('Quit and pause wakes'))).toEqual(['Wakes are paused']);
  expect(child.exitCode).toBe(0);
  expect(await team.status()).toMatchObject({ pause: { by: 'quit' }, status: 'absent' });
  const [wake] = await team.history();
  expect(isAlive(wake)).toBe(true);
  if (process.platform === 'linux') {
    const open = fs
      .readdirSync(`/proc/${wake.pid}/fd`)
      .map((fd) => fs.readlinkSync(`/proc/${wake.pid}/fd/${fd}`));
    expect(open.filter((file) => file.startsWith(team.paths.window))).toEqual([]);
  }

  const id = await team.ask('web', 'api');
  const { page } = await openResident(team);
  const banner = page.getByRole('status').filter({ hasText: 'when you quit Legion' });
  await team.held(id, 'paused');
  await button(banner, 'Resume').click();
  expect(await team.started(2)).toMatchObject({ repo: 'api' });
  await expect(banner).toBeHidden();
});

test.each([
  ['a shutdown', {}, ({ powerMonitor }) => void powerMonitor.emit('shutdown')],
  ["quitting an agent's window", { LEGION_AGENT: 'api' }, null],
  ['quitting the demo', { LEGION_DEMO: '1' }, null],
])('%s pauses nothing', async (_name, env, before) => {
  const team = createWakes();
  const { app } = await openWindow(team.box, { env });
  if (before) await app.evaluate(before);
  expect(await quit(team, app)).toEqual([]);
  expect((await team.status()).pause).toBeNull();
});

test('a store that stays locked does not keep the app from quitting, and the app says what that means', async () => {
  const team = createWakes();
  const { app } = await openResident(team);
  const holder = new Database(team.paths.store);
  onTestFinished(() => void holder.close());
  holder.exec('BEGIN IMMEDIATE');
  expect(await quit(team, app)).toEqual(['Wakes may not be paused']);
  expect(findResident(team.paths)).toBeNull();
});

test.runIf(process.platform === 'linux')(
  'start at login writes an entry whose command opens no window and wakes agents, in a home called Ana María',
  async () => {
    const team = createWakes({ box: createSandbox({ homeName: 'Ana María' }) });
    const file = path.join(team.box.home, '.config/autostart/legion.desktop');
    const first = await openResident(team);
    const tray = await watchTray(first.app);
    await team.call('watch.pause');
    await tray.click('Start at login');
    await expect.poll(() => tray.item('Start at login')).toEqual({ checked: true });
    const [exec] = fs.readFileSync(file, 'utf8').match(/(?<=^Exec=).*/m);
    expect(exec).toContain(` --at-login "--legion-data=${team.box.data}"`);
    await first.app.close();

    const args = exec.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
    const { app } = await openResident(team, {
      args: args.slice(args.indexOf('--at-login')),
      env: { LEGION_DATA_DIR: '' },
    });
    const again = await watchTray(app);
    await team.call('watch.resume');
    await team.ask('api', 'web');
    await team.started();
    expect(await visibility(app)).toEqual([false]);

    await again.click('Start at login');
    expect(fs.existsSync(file)).toBe(false);
    await again.click('Open Legion');
    await expect.poll(() => visibility(app)).toEqual([true]);
  },
);
