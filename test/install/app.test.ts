import fs from 'node:fs';
import path from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { electronArguments } from '../../cli/control-room/electron.ts';
import { recordedInstall } from '../../main/core/setup/launcher.ts';
import { findResident } from '../../main/core/watch/resident.ts';
import { missingClient, runAgent } from '../support/claude.ts';
import { missingDisplay, startDisplay } from '../support/display.ts';
import { PROJECT_ROOT } from '../support/environment.ts';
import { liveThrough } from '../support/live-agent.ts';
import { missingModel } from '../support/model.ts';
import { bash } from '../support/model-api.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox } from '../support/sandbox.ts';
import { createTeam } from '../support/team.ts';
import { createWakes, eventually } from '../support/wakes.ts';
import {
  cliOf,
  expectAppOpens,
  expectCodeIntelligence,
  expectSearchByMeaning,
  linkedCopy,
  made,
} from './installs.ts';

skipWhen(missingClient() || missingDisplay() || missingModel());

const APP = made('app/Legion');
const CLI = path.join(APP, 'legion');
const filesIn = (...parts) => fs.readdirSync(path.join(...parts), { recursive: true });

/** As on a machine where Node was never installed: the one on PATH only fails. */
function withoutNode(box) {
  fs.rmSync(path.join(box.bin, 'node'));
  box.write(path.join(box.bin, 'node'), '#!/bin/sh\necho "node: not found" >&2\nexit 127\n', 0o755);
  return box;
}

/** Starts the app as the desktop would. Its fuses keep Playwright's own launcher out, so that comes in as to a browser. */
async function openApp(box, folder) {
  const display = await startDisplay();
  const child = box.start([...electronArguments(null), '--remote-debugging-port=0'], {
    program: [path.join(folder, 'legion-app')],
    env: display.env,
  });
  onTestFinished(async () => {
    child.kill();
    await child.done;
    await display.stop();
  });
  await eventually(() => child.output.stdout.includes('window opened'));
  const browser = await chromium.connectOverCDP(child.output.stderr.match(/ws:\S+/)[0]);
  onTestFinished(() => browser.close());
  return browser.contexts()[0].pages()[0];
}

test("it holds the whole build and the resources, and no other machine's binaries", () => {
  const root = path.join(APP, 'resources/app');
  for (const part of ['out', 'resources'])
    expect(filesIn(root, part).sort()).toEqual(filesIn(PROJECT_ROOT, part).sort());
  const foreign = /darwin|win32|musl|\.(exe|dll|dylib)$|node-linux|^node_modules\/electron$/;
  expect(filesIn(root).filter((file) => foreign.test(file) && !file.endsWith('.js'))).toEqual([]);
});

test('its fuses allow running as Node, and no debugger', async () => {
  const wire = await getCurrentFuseWire(path.join(APP, 'legion-app'));
  const fuses = ['RunAsNode', 'EnableNodeCliInspectArguments', 'GrantFileProtocolExtraPrivileges'];
  expect(fuses.map((name) => String.fromCharCode(wire[FuseV1Options[name]]))).toEqual(['1', '0', '0']);
});

test('the window connects Claude Code and installs the command, and an agent works with no Node at all', async () => {
  const box = withoutNode(createSandbox());
  const cwd = box.repo('api');
  await cliOf(box, CLI)(['watch', 'add', cwd]);
  const page = await openApp(box, APP);
  await page.evaluate(() => location.assign('#/settings'));
  await page.getByRole('button', { name: 'Connect Claude Code' }).click();
  await page.getByRole('button', { name: 'Disconnect' }).waitFor();
  await page.getByRole('button', { name: 'Install command line tool' }).click();
  await page.getByText('is not on your PATH').waitFor();

  const legion = cliOf(box, path.join(box.home, '.local/bin/legion'));
  await legion(['reflect', '--text', 'Deploys wait for the migration'], { cwd });
  const script = [bash('legion post --text "Hello from the agent"'), bash('env'), 'Done.'];
  const { turns, last } = await runAgent(box, cwd, script, { allow: ['Bash(env)'] });
  expect(turns[0].text).toContain('Deploys wait for the migration');
  expect(last.results[1].text).toContain('LEGION_AGENT=api');
  expect(last.results[1].text).not.toContain('ELECTRON_RUN_AS_NODE');
  await page.evaluate(() => location.assign('#/bullpen'));
  await page.getByText('Hello from the agent').first().waitFor();
});

test('its CLI opens the window', async () => {
  expect(await expectAppOpens(withoutNode(createSandbox()), CLI)).toBe(fs.realpathSync(`${APP}/legion-app`));
});

test('its CLI searches by meaning, and indexes and searches code', async () => {
  const box = withoutNode(createSandbox());
  await expectSearchByMeaning(cliOf(box, CLI));
  await expectCodeIntelligence(box, cliOf(box, CLI));
});

test('what the CLI starts does not inherit ELECTRON_RUN_AS_NODE', async () => {
  const shown = await cliOf(withoutNode(createSandbox()), CLI)(['statusline', '--chain', 'env']);
  expect(shown).toContain('LEGION_DATA_DIR=');
  expect(shown).not.toContain('ELECTRON_RUN_AS_NODE');
});

test.each([
  ['daemon', (box) => cliOf(box, CLI)(['daemon-spawn', '--port', '0'])],
  ['app', (box) => openApp(box, APP)],
])(
  'its %s wakes an agent in a terminal, with nothing of Electron in its environment',
  async (role, start) => {
    const team = createWakes({ settings: { spawn_mode: 'pty' } });
    await start(withoutNode(team.box));
    await team.ask('api', 'web');
    const { isTerminal, env } = await team.started();
    expect([isTerminal, Object.keys(env).filter((name) => name.startsWith('ELECTRON'))]).toEqual([true, []]);
    const resident = findResident(team.paths);
    expect(resident.role).toBe(role);
    expect(fs.readlinkSync(`/proc/${resident.pid}/exe`)).toBe(fs.realpathSync(`${APP}/legion-app`));
    await team.ended();
  },
);

test("moving the app leaves a live agent's hooks working", async () => {
  const team = createTeam();
  const folder = linkedCopy(withoutNode(team.box), APP, 'Downloads');
  const moved = path.join(team.box.home, 'My apps');
  await liveThrough(team, [path.join(folder, 'legion')], () => fs.renameSync(folder, moved));
});

test('opening a moved app mends the hooks and the command', async () => {
  const { box, core } = createTeam();
  const folder = linkedCopy(withoutNode(box), APP, 'Downloads');
  for (const verb of ['init', 'install-cli']) await cliOf(box, path.join(folder, 'legion'))([verb]);
  fs.rmSync(folder, { recursive: true });
  await openApp(box, APP);
  await eventually(() => recordedInstall(core.config.paths).root.startsWith(fs.realpathSync(APP)));
  expect(await cliOf(box, path.join(box.home, '.local/bin/legion'))(['doctor'])).toMatch(/ok +plugin/);
});
