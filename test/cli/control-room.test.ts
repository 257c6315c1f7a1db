import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { electronArguments, electronPackage, ensureElectron } from '../../cli/control-room/electron.ts';
import { isRunning } from '../../main/core/platform/spawn.ts';
import { startDisplay } from '../support/display.ts';
import { PROJECT_ROOT } from '../support/environment.ts';
import { enter, eventually, linkOf } from '../support/http.ts';
import { skipWhen } from '../support/requires.ts';
import { createSandbox } from '../support/sandbox.ts';
import { missingWindow, openWindow } from '../support/window.ts';

/** Runs `legion app` where no window can open, checks that the browser gets one, and gives the reason. */
async function fallbackReason(box, env) {
  const child = box.start(['app', '--port', '0'], { env });
  const { call } = await enter(await linkOf(child));
  expect((await call('overview.glance')).value.actor).toBe('operator');
  child.kill('SIGINT');
  const { code, stderr } = await child.done;
  expect(code).toBe(0);
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr.match(/No window, because (.*)\. Serving/)[1];
}

/** A script in Electron's place. It opens no display, so the one that it is given need not exist. */
function standIn(box, script) {
  const program = box.write('dist/electron', `#!/bin/sh\n${script}\n`, 0o755);
  return { DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: path.dirname(program) };
}

/** Chromium's lock is a link to `<host>-<pid>`. */
const appPid = (data) =>
  Number(fs.readlinkSync(path.join(data, 'window/operator/SingletonLock')).split('-').at(-1));
const demoData = (child) => eventually(() => child.output.stderr.match(/LEGION_DATA_DIR=(\S+) /)[1]);

describe.runIf(process.platform === 'linux')('legion app where no window can open', () => {
  test('with no display it says so and serves the browser', async () => {
    expect(await fallbackReason(createSandbox(), {})).toContain('there is no display');
  });

  test('with no Electron it says where it looked', async () => {
    const box = createSandbox();
    const env = { DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: box.home };
    expect(await fallbackReason(box, env)).toContain(`(${box.home}) holds no Electron`);
  });

  test.each([
    ['electron: error while loading shared libraries: libnss3.so: cannot open', 'exit 127', 'libnss3.so'],
    [
      '[1:0101/1.1:FATAL:sandbox/linux/suid/client/setuid_sandbox_host.cc:166] The SUID sandbox helper binary was found, but is not configured correctly.',
      'kill -KILL $$',
      '(The SUID sandbox helper',
    ],
  ])('when Electron ends at once it gives the cause: %s', async (line, end, cause) => {
    const box = createSandbox();
    const noise = `echo '[1:0101/1.1:ERROR:dbus/bus.cc:405] Failed to connect to the bus' >&2`;
    const env = standIn(box, [noise, `echo '${line}' >&2`, noise, end].join('\n'));
    expect(await fallbackReason(box, env)).toContain(cause);
  });

  test('Electron does not inherit what was meant for Node, and an agent stays marked', async () => {
    const box = createSandbox();
    const env = standIn(box, 'env > "$HOME/seen"; echo "legion: window opened"');
    const inherited = { ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '--no-warnings', LEGION_AGENT: 'api' };
    expect(box.legion(['app'], { env: { ...env, ...inherited } }).stderr).toContain('no operator rights');
    const seen = fs.readFileSync(path.join(box.home, 'seen'), 'utf8');
    expect(seen).toContain('LEGION_AGENT=api');
    expect(seen).not.toMatch(/ELECTRON_RUN_AS_NODE|NODE_OPTIONS/);
  });

  test("only root runs without Chromium's sandbox", () => {
    expect(electronArguments('app', 0)).toEqual(['app', '--no-sandbox']);
    expect(electronArguments('app', 1000)).toEqual(['app']);
  });
});

describe('the first run', () => {
  test("a download that fails is announced, then explained in a line by Electron's own installer", async () => {
    const box = createSandbox();
    const folder = path.join(box.home, 'electron');
    for (const name of ['install.js', 'package.json', 'checksums.json'])
      fs.cpSync(path.join(electronPackage(PROJECT_ROOT), name), path.join(folder, name));
    // In a process of its own, because the download blocks this one.
    const source = `http.createServer((_, r) => r.writeHead(404).end()).listen(0, '127.0.0.1', function () {
      console.log('http://127.0.0.1:' + this.address().port + '/') })`;
    const mirror = await linkOf(box.start(['-e', source], { program: [process.execPath] }));
    const modules = path.join(PROJECT_ROOT, 'node_modules');
    const env = { HOME: box.home, TMPDIR: box.tmp, NODE_PATH: modules, ELECTRON_MIRROR: mirror };

    const said = [];
    expect(() => ensureElectron(folder, env, (text) => said.push(text))).toThrow(
      /^Electron could not be downloaded \(.*404.*\)$/,
    );
    expect(said).toEqual([expect.stringContaining('Downloading Electron')]);
  });

  test('a download that works happens once', () => {
    const box = createSandbox();
    const installer = box.write(
      'electron/install.js',
      `const fs = require('fs'); process.chdir(__dirname); fs.mkdirSync('dist');
       fs.writeFileSync('dist/program', ''); fs.writeFileSync('path.txt', 'program');`,
    );
    const folder = path.dirname(installer);
    const said = [];
    for (let run = 0; run < 2; run++)
      expect(ensureElectron(folder, {}, (text) => said.push(text))).toBe(path.join(folder, 'dist/program'));
    expect(said).toHaveLength(1);
  });
});

describe('legion demo in a browser', () => {
  test("is the operator's even when an agent starts it, and leaves nothing behind", async () => {
    const box = createSandbox();
    const child = box.start(['demo', '--serve', '--port', '0'], { env: { LEGION_AGENT: 'api' } });
    const { call } = await enter(await linkOf(child));
    expect((await call('overview.glance')).value).toMatchObject({
      actor: 'operator',
      demo: true,
      empty: false,
    });
    expect((await call('setup.init')).ok).toBe(true);

    const advice = child.output.stderr.match(/^ {2}(export|legion) .*/gm).join('\n');
    const script = `set -e; legion() { node "${PROJECT_ROOT}/cli/bin/legion.cjs" "$@"; }\n${advice}`;
    expect(await box.start(['-c', script], { program: ['bash'] }).done).toMatchObject({ code: 0 });
    expect(JSON.stringify(await call('team.threads'))).toContain('Hello from the terminal');

    child.kill('SIGINT');
    expect((await child.done).code).toBe(0);
    expect([...fs.readdirSync(box.home), ...fs.readdirSync(box.tmp)]).toEqual([]);
  });
});

describe.runIf(process.platform === 'linux')('with real Electron', () => {
  skipWhen(missingWindow());

  async function sandboxWithDisplay() {
    const box = createSandbox();
    const display = await startDisplay();
    onTestFinished(display.stop);
    return { box, env: display.env };
  }

  test('legion app hands the prompt back and the app lives on', async () => {
    const { box, env } = await sandboxWithDisplay();
    const result = await box.start(['app'], { env: { ...env, ELECTRON_RUN_AS_NODE: '1' } }).done;
    const pid = appPid(box.data);
    onTestFinished(async () => {
      process.kill(pid);
      await eventually(() => expect(isRunning(pid)).toBe(false));
    });
    expect(result).toMatchObject({ code: 0, stderr: '[Legion] The control room is open.\n' });
    expect((await box.start(['app'], { env }).done).stderr).toContain('already running');
  });

  test('legion app --wait takes the app with it on Ctrl-C', async () => {
    const { box, env } = await sandboxWithDisplay();
    const child = box.start(['app', '--wait'], { env });
    await eventually(() => expect(child.output.stderr).toContain('is open'));
    const pid = appPid(box.data);
    child.kill('SIGINT');
    expect((await child.done).code).toBe(0);
    expect(isRunning(pid)).toBe(false);
  });

  test('a display that is not there is named as the cause', async () => {
    expect(await fallbackReason(createSandbox(), { DISPLAY: 'no-such-display' })).toContain(
      'Missing X server',
    );
  });

  test("the demo's app quits when its window closes", async () => {
    const { app } = await openWindow(createSandbox(), { env: { LEGION_DEMO: '1' } });
    const closed = app.waitForEvent('close');
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close()).catch(() => {});
    await closed;
  });

  test('when its app quits, the demo ends and leaves nothing behind', async () => {
    const { box, env } = await sandboxWithDisplay();
    const child = box.start(['demo'], { env });
    await eventually(() => expect(child.output.stderr).toContain('is open'));
    process.kill(appPid(await demoData(child)));
    expect((await child.done).code).toBe(0);
    // GTK keeps `dconf` in XDG_RUNTIME_DIR, which is the same folder here.
    expect(fs.readdirSync(box.tmp).filter((name) => name !== 'dconf')).toEqual([]);
    expect(fs.existsSync(box.data)).toBe(false);
  });
});
