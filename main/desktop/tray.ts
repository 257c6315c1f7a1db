import { isDeepStrictEqual } from 'node:util';
import { app, dialog, Menu, type MenuItemConstructorOptions, Tray } from 'electron';
import { messageOf } from '../core/platform/errors.ts';
import { resourcePath } from '../core/platform/install.ts';
import type { CoreThread } from './core-thread.ts';
import type { LoginItem } from './login-item.ts';
import { type TrayState, trayState } from './tray-state.ts';

/** An agent that was killed changes nothing in the store, so the tray also looks by the clock. */
const LOOK_AGAIN_MS = 30_000;
const GATHER_MS = 100;

/** macOS tints an image whose name ends in Template to suit the menu bar. */
function iconFile(attention: boolean): string {
  const suffix = process.platform === 'darwin' ? 'Template' : '';
  return resourcePath('icons', `${attention ? 'tray-attention' : 'tray'}${suffix}.png`);
}

interface TrayOptions {
  quitLabel: string;
  /** Null where Legion cannot start at login. */
  login: LoginItem | null;
}

/** A menu has no place for an error. */
function complain(message: string, detail: string): void {
  void dialog.showMessageBox({ type: 'error', title: 'Legion', message, detail });
}

/** Puts Legion in the tray, and keeps what it says there current until the app quits. */
export function showTray(
  core: CoreThread,
  open: (to?: string) => void,
  { quitLabel, login }: TrayOptions,
): void {
  const tray = new Tray(iconFile(false));
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => open());
  let shown: { state: TrayState; atLogin: boolean | undefined } | undefined;
  let isDue = false;

  function pauseItem(paused: boolean): MenuItemConstructorOptions {
    return {
      label: paused ? 'Resume wakes' : 'Pause wakes',
      async click() {
        const reply = await core.call(paused ? 'watch.resume' : 'watch.pause', {});
        if (!reply.ok) complain(`Wakes could not be ${paused ? 'resumed' : 'paused'}.`, reply.error.message);
      },
    };
  }

  function startAtLogin(isOn: boolean): void {
    try {
      login?.set(isOn);
    } catch (error) {
      complain('Start at login could not be changed.', messageOf(error));
    }
    // The click has moved the tick, whether or not that worked.
    shown = undefined;
    lookSoon();
  }

  function draw(state: TrayState): void {
    const atLogin = login?.isOn();
    // Replacing the menu would close it under the pointer.
    if (tray.isDestroyed() || isDeepStrictEqual({ state, atLogin }, shown)) return;
    shown = { state, atLogin };
    tray.setImage(iconFile(state.attention));
    tray.setToolTip(state.tooltip);
    // The number itself shows where the system has a place for it: macOS's menu bar, and a dock.
    if (process.platform === 'darwin') tray.setTitle(state.count > 0 ? String(state.count) : '');
    app.setBadgeCount(state.count);
    tray.setContextMenu(
      Menu.buildFromTemplate([
        ...state.lines.map(({ label, to }) => ({ label, click: () => open(to) })),
        { type: 'separator' },
        { label: 'Open Legion', click: () => open() },
        ...(state.paused === null ? [] : [pauseItem(state.paused)]),
        {
          label: 'Start at login',
          type: 'checkbox',
          visible: login !== null,
          checked: atLogin,
          click: () => startAtLogin(!atLogin),
        },
        { type: 'separator' },
        { label: quitLabel, click: () => app.quit() },
      ]),
    );
  }

  /** A burst of changes costs one look, and that comes after the window's own calls. */
  function lookSoon(): void {
    if (isDue) return;
    isDue = true;
    setTimeout(async () => {
      isDue = false;
      draw(trayState(await core.call('overview.glance', {})));
    }, GATHER_MS);
  }

  draw({ attention: false, count: 0, paused: null, tooltip: 'Legion', lines: [] });
  lookSoon();
  core.on('change', lookSoon);
  setInterval(lookSoon, LOOK_AGAIN_MS);
  app.on('will-quit', () => tray.destroy());
}
