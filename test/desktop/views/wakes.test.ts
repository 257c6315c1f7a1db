import fs from 'node:fs';
import { test } from 'vitest';
import { findResident } from '../../../main/core/watch/resident.ts';
import { linkOf } from '../../support/http.ts';
import { skipWhen } from '../../support/requires.ts';
import { createWakes } from '../../support/wakes.ts';
import { missingWindow, openWindow } from '../../support/window.ts';
import { faultsOf } from '../faults.ts';
import { button, expect, field, goTo, openView, region, rowsOf, segment } from './room.ts';

skipWhen(missingWindow());

const keysOf = (team) => () =>
  team
    .events('keys')
    .map(({ keys }) => keys)
    .join('');
const terminalOf = (page) => region(page, 'Terminal of web');
const keyboardOf = (page) => page.getByRole('textbox', { name: 'Terminal of web' });

/** Gives a way to read what the CSP refuses from now on. */
async function watchViolations(page) {
  await page.evaluate(() => {
    window.violations = [];
    document.addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));
  });
  return () => page.evaluate(() => violations);
}

test("a woken agent's terminal shows its output, takes keys only once entered, and Stop ends it", async () => {
  const team = createWakes();
  team.act('web', { stays: true, prints: '\x1b[38;2;255;200;0mReading <b>the</b> ask\x1b[0m' });
  const page = await openView(team.box, '#/team/web');
  const violations = await watchViolations(page);
  await expect(region(page, 'Wakes on this host')).toContainText('Wakes are on');
  await button(page, 'Wake').click();
  const words = terminalOf(page).locator('.xterm-rows').getByText('Reading <b>the</b> ask');
  await expect(words).toHaveCSS('color', 'rgb(255, 200, 0)');
  await expect(words).toHaveCSS('display', 'inline-block');
  await expect(keyboardOf(page)).not.toBeFocused();

  await page.keyboard.press('i');
  await page.keyboard.type('gb cps?é');
  for (const key of ['Escape', 'Tab', 'Enter', 'Shift+Escape']) await page.keyboard.press(key);
  await expect(keyboardOf(page)).not.toBeFocused();
  await expect.poll(keysOf(team)).toBe('gb cps?é\x1b\t\r');

  const width = () => page.locator('.xterm-screen').evaluate((screen) => screen.offsetWidth);
  const before = await width();
  await page.keyboard.press('f');
  await expect.poll(width).toBeGreaterThan(before);
  await page.keyboard.press('Escape');
  await expect.poll(width).toBe(before);
  expect(await violations()).toEqual([]);

  expect(await faultsOf(page)).toEqual([]);
  await page.keyboard.press('s');
  expect(await faultsOf(page)).toEqual([]);
  await button(page.getByRole('dialog'), 'Stop').click();
  await expect(terminalOf(page)).toBeHidden();
  await region(page, 'Wakes')
    .getByRole('button', { name: /^Stopped/ })
    .click();
  await expect(page.getByRole('dialog')).toContainText('Reading <b>the</b> ask');
  expect((await team.status()).pause).toBeNull();
});

test('what an agent prints cannot type, open a link or write to the clipboard', async () => {
  const team = createWakes();
  const queries =
    '\x1b[c\x1b[>c\x1b[6n\x1b[?6n\x1b[?25$p\x1b[18t\x1b]11;?\x07\x1bP$qm\x1b\\\x1b[?1004h\x1b[?1000h\x1b[?1006h';
  const outside = '\x1b]52;c;c3RvbGVu\x07\x1b]8;;http://127.0.0.1:1/\x07Click here\x1b]8;;\x07';
  // Printed on a key, so that it reaches the page as it is and not as a drawn screen.
  const script = `process.stdin.setRawMode(true).on('data', (keys) => {
    require('fs').appendFileSync('typed', keys);
    if (String(keys) === 'a') process.stdout.write(${JSON.stringify(queries + outside)});
  }); process.stdout.write('Ready\\r');`;
  team.configure({ agent_command: [process.execPath, team.box.write('agent.cjs', script)] });
  await team.ask('api', 'web');
  const { app, page } = await openWindow(team.box, { hash: '#/team/web' });
  await app.evaluate(({ clipboard }) => clipboard.writeText('Mine'));
  const prompts = [];
  page.on('dialog', (dialog) => prompts.push(dialog.message()) && dialog.dismiss());
  await expect(terminalOf(page)).toContainText('Ready');

  await button(page, 'Type').click();
  await page.keyboard.press('a');
  await expect(terminalOf(page)).toContainText('Click here');
  await page.keyboard.press('Shift+Escape');
  await page.locator('.xterm-screen').click({ position: { x: 12, y: 5 }, delay: 100 });
  await page.keyboard.press('z');
  await expect.poll(() => fs.readFileSync(`${team.folders.web}/typed`, 'utf8')).toBe('az');
  expect(await app.evaluate(({ clipboard }) => clipboard.readText())).toBe('Mine');
  expect(prompts).toEqual([]);
});

test('a browser starts the daemon, and watches an agent in print mode without typing to it', async () => {
  const team = createWakes({ settings: { spawn_mode: 'print' } });
  team.act('web', { stays: true, prints: 'Printing along' });
  await team.ask('api', 'web');
  const link = await linkOf(team.box.start(['serve', '--port', '0']));
  // An agent's app is not resident, and a window with no preload and a session of its own is a plain browser.
  const { app } = await openWindow(team.box, { env: { LEGION_AGENT: 'api' } });
  const opening = app.waitForEvent('window');
  await app.evaluate(({ BrowserWindow }, url) => {
    globalThis.browser = new BrowserWindow({ width: 1100, webPreferences: { partition: 'plain-browser' } });
    return browser.loadURL(url);
  }, link);
  const page = await opening;
  await goTo(page, 'Team');
  const violations = await watchViolations(page);
  await rowsOf(page, 'Agents').filter({ hasText: 'web' }).click();

  await button(page, 'Start the daemon').click();
  await expect(terminalOf(page)).toContainText('Printing along');
  await expect(region(page, 'Wakes on this host')).toContainText('Wakes are on');
  expect(findResident(team.paths).role).toBe('daemon');
  await expect(keyboardOf(page)).not.toBeEditable();
  expect(await violations()).toEqual([]);
});

test('a held agent says why and for how long, lists its ask once, and Dismiss calls the wake off', async () => {
  const team = createWakes({ settings: { cooldown_secs: 3600 } });
  team.act('web', { exit: 3, prints: 'No such flag' });
  await team.ask('api', 'web', 'Which port?');
  const page = await openView(team.box, '#/team/web');
  const state = rowsOf(page, 'Agents').filter({ hasText: 'web' }).getByRole('img');
  await expect(state).toHaveAccessibleName('Held');
  const signals = region(page, 'Waiting signals').getByRole('link');
  await expect(signals).toHaveText([/Which port\?.*Cooling down/]);
  await expect(region(page, 'Agent').getByRole('status')).toHaveText(/cooling down.* (1h 0m|5\dm \d+s) left/);
  await expect(region(page, 'Wakes')).toContainText(/Failed.*It exited with 3.*No such flag/);

  await button(page, 'Dismiss').click();
  await expect(state).toHaveAccessibleName('Asleep');
  await expect(signals).toHaveText([/You called off its wake/]);

  fs.appendFileSync(team.paths.watchToml, '\n[[repos');
  await expect(region(page, 'Wakes on this host')).toContainText('watch.toml');
});

test('a held chain is started from Needs you, and shows again when it is held again', async () => {
  const team = createWakes({ settings: { max_chain_depth: 1 } });
  team.act('api', { runs: [['signal', '--to', 'web', '--verb', 'question', '--note', 'And you?']] });
  const page = await openView(team.box, '#/needs-you');
  const pane = region(page, 'Held wake');

  for (const round of [1, 2]) {
    await team.ask('operator', 'api');
    await expect(pane).toContainText('woken one another 1 time in a row');
    await expect(pane.getByRole('link').filter({ hasText: 'And you?' })).toHaveCount(1);
    await button(pane, 'Wake').click();
    expect(await team.ended(round, 'web')).toMatchObject({ state: 'done' });
    await expect(page.getByText('Nothing needs you')).toBeVisible();
  }
});

test("a wake that was given up shows its last failure's screen, and Dismiss moves on", async () => {
  const team = createWakes({ settings: { max_redelivery_attempts: 0 } });
  team.act('web', { exit: 3, prints: 'First words\nLast words' });
  const id = await team.ask('api', 'web');
  await team.ask('api', 'operator', 'Ship it?');
  const page = await openView(team.box, '#/needs-you/wake-web');
  await expect(region(page, 'Held wake')).toContainText('1 wake failed. It exited with 3.');
  await expect(region(page, 'Its last screen')).toContainText('First words');
  await button(page, 'Dismiss').click();
  await expect(region(page, 'Thread')).toContainText('Ship it?');
  await team.held(id, 'dismissed');
});

test('a dialog is answered in Needs you', async () => {
  const team = createWakes();
  const script = `console.log('Do you want to proceed? (y/n)');
    process.stdin.setRawMode(true).on('data', (keys) => String(keys) === 'y' && console.log('\\x1bcGoing on'));`;
  team.configure({ agent_command: [process.execPath, team.box.write('agent.cjs', script)] });
  await team.ask('api', 'web');
  const page = await openView(team.box, '#/needs-you');
  await expect(terminalOf(page)).toContainText('Do you want to proceed?');
  await page.locator('.xterm-screen').click();
  await page.keyboard.press('y');
  await expect(page.getByText('Nothing needs you')).toBeVisible();
  expect(await team.history()).toMatchObject([{ state: 'running', dialog: null }]);
});

test('limits and permissions are saved to watch.toml with its comments, and a refresh loses nothing typed', async () => {
  const team = createWakes();
  const toml = () => fs.readFileSync(team.paths.watchToml, 'utf8');
  team.box.write(team.paths.watchToml, `# My team\n${toml().replace('cooldown_secs = 0', '$& # for now')}`);
  const page = await openView(team.box, '#/settings');
  const form = region(page, 'Wakes');

  await field(form, 'Cooldown').fill('soon');
  await field(form, 'Work hours from').fill('22');
  await segment(page, 'Print').click();
  await button(form, 'Save').click();
  await expect(form.getByRole('alert')).toHaveText([/whole number from 0/, /both hours/]);

  await team.call('watch.configure', { values: { max_concurrent_wakes: 2 } });
  await expect(field(form, 'Agents at once')).toHaveValue('2');
  await expect(field(form, 'Cooldown')).toHaveValue('soon');
  await field(form, 'Cooldown').fill('45');
  await field(form, 'Work hours until').fill('6');
  await page.keyboard.press('Enter');
  await expect(button(form, 'Save')).toBeHidden();

  await button(page, 'Edit the permissions of web').click();
  await field(page, 'Permission mode').selectOption('acceptEdits');
  await field(page, 'Allowed tools').fill('Edit\nBash(npm test *)\n');
  await button(page.getByRole('dialog'), 'Save').click();
  await expect(region(page, 'Permissions of woken agents')).toContainText('Edit, Bash(npm test *)');

  expect(toml()).toMatch(/^# My team\n.*cooldown_secs = 45 # for now\n/s);
  expect(await team.call('watch.settings')).toMatchObject({
    limits: { max_concurrent_wakes: 2 },
    work_hours: { start: 22, end: 6 },
    launch: { spawn_mode: 'print', permission_mode: null },
    repos: [
      { launch: { permission_mode: null, allowed_tools: [] } },
      { launch: { permission_mode: 'acceptEdits', allowed_tools: ['Edit', 'Bash(npm test *)'] } },
    ],
  });
});
