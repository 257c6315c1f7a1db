import { isDeepStrictEqual } from 'node:util';
import { app, Menu, Tray } from 'electron';
import { resourcePath } from '../core/platform/install.ts';
import type { CoreThread } from './core-thread.ts';
import { type TrayState, trayState } from './tray-state.ts';

/** An agent that was killed changes nothing in the store, so the tray also looks by the clock. */
const LOOK_AGAIN_MS = 30_000;
const GATHER_MS = 100;

/** macOS tints an image whose name ends in Template to suit the menu bar. */
function iconFile(attention: boolean): string {
  const suffix = process.platform === 'darwin' ? 'Template' : '';
  return resourcePath('icons', `${attention ? 'tray-attention' : 'tray'}${suffix}.png`);
}

/** Puts Legion in the tray, and keeps what it says there current until the app quits. */
export function showTray(core: CoreThread, open: (to?: string) => void): void {
  const tray = new Tray(iconFile(false));
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => open());
  let shown: TrayState | undefined;
  let isDue = false;

  function draw(state: TrayState): void {
    // Replacing the menu would close it under the pointer.
    if (tray.isDestroyed() || isDeepStrictEqual(state, shown)) return;
    shown = state;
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
        { label: 'Quit Legion', click: () => app.quit() },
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

  draw({ attention: false, count: 0, tooltip: 'Legion', lines: [] });
  lookSoon();
  core.on('change', lookSoon);
  setInterval(lookSoon, LOOK_AGAIN_MS);
  app.on('will-quit', () => tray.destroy());
}
