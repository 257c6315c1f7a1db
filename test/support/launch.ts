// Starts the built app under Playwright. It needs no test runner, so scripts can use it too.
import path from 'node:path';
import { _electron } from '@playwright/test';
import { electronArguments, electronPackage, findElectron } from '../../cli/control-room/electron.ts';
import { missingDisplay, startDisplay } from './display.ts';
import { PROJECT_ROOT } from './environment.ts';

/** Electron's program, or null. Nothing here downloads it. */
export const ELECTRON = findElectron(electronPackage(PROJECT_ROOT), process.env);

const HOLD_READY = ['-r', path.join(PROJECT_ROOT, 'test/support/hold-ready.cjs')];

/** Why no window can be opened here, or null. */
export function missingWindow() {
  if (ELECTRON) return missingDisplay();
  return 'Electron is not downloaded (run `npx install-electron`, or set ELECTRON_OVERRIDE_DIST_PATH)';
}

/**
 * Opens the control room with the environment `env`, on `display` or else on a display of its own.
 * `hash` is where to go (`#/team`), `size` is the page's `{ width, height }`, `colorScheme` is 'light'
 * or 'dark', `args` are more switches for Electron, and `entry` is another app to start. The app waits for
 * Playwright before it opens its window, unless `isTimed` says the launch is being measured.
 */
export async function launchWindow(env, options = {}) {
  const { hash, size, colorScheme, args = [], entry = PROJECT_ROOT, isTimed = false } = options;
  const display = options.display ?? (await startDisplay());
  let app = null;
  async function close() {
    await app?.close();
    if (!options.display) await display.stop();
  }
  try {
    app = await _electron.launch({
      executablePath: ELECTRON,
      args: [...(isTimed ? [] : HOLD_READY), ...electronArguments(entry), ...args],
      env: { ...env, ...display.env },
      colorScheme,
      timeout: 90_000,
    });
    if (!isTimed) await app.evaluate(() => globalThis.releaseApp());
    const page = await app.firstWindow();
    await page.waitForURL((url) => url.protocol !== 'about:');
    if (size) {
      const window = await app.browserWindow(page);
      await window.evaluate((self, { width, height }) => self.setContentSize(width, height), size);
    }
    if (hash) await page.evaluate((to) => location.assign(to), hash);
    return { app, page, display, close };
  } catch (error) {
    await close();
    throw error;
  }
}
