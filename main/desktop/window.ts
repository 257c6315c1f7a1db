import path from 'node:path';
import { app, BrowserWindow, type Display, nativeTheme, screen } from 'electron';
import type { HostEvent } from '../core/api/bridge.ts';
import { codeOf } from '../core/platform/errors.ts';
import { installRoot, resourcePath } from '../core/platform/install.ts';
import type { Pushes } from './channels.ts';
import { confinePage } from './confine.ts';
import { readPlacement, savePlacement } from './placement.ts';
import { ORIGIN } from './scheme.ts';

const EVENT: keyof Pushes = 'event';
/** The page's own --canvas, shown until it has painted. */
const BACKGROUND = { light: '#f4f4f6', dark: '#101113' };
const SETTLE_MS = 500;

/** The one window of the control room. */
export class ControlRoom {
  readonly window: BrowserWindow;
  /** Whether it has been closed to the tray, where it is spared the work of staying current. */
  #away = false;
  #quitting = false;

  /** With `staysInTray`, closing the window only hides it, and what was being typed is kept. */
  constructor({ staysInTray, startsInTray }: { staysInTray: boolean; startsInTray: boolean }) {
    const placementFile = path.join(app.getPath('userData'), 'placement.json');
    const isMain = ({ id }: Display) => Number(id === screen.getPrimaryDisplay().id);
    const screens = screen
      .getAllDisplays()
      .sort((a, b) => isMain(b) - isMain(a))
      .map(({ workArea }) => workArea);
    const { maximized, ...bounds } = readPlacement(placementFile, screens);
    const window = new BrowserWindow({
      ...bounds,
      show: !startsInTray,
      minWidth: 720,
      minHeight: 480,
      title: 'Legion',
      icon: resourcePath('icons/app.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? BACKGROUND.dark : BACKGROUND.light,
      webPreferences: {
        preload: path.join(installRoot(), 'out/preload/index.cjs'),
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: false,
      },
    });
    this.window = window;
    this.#away = startsInTray;
    // Maximising a window also shows it.
    if (maximized && startsInTray) window.once('show', () => window.maximize());
    else if (maximized) window.maximize();
    confinePage(window.webContents);

    app.on('before-quit', () => {
      this.#quitting = true;
    });
    const remember = () => {
      if (this.#away || window.isDestroyed() || window.isMinimized()) return;
      savePlacement(placementFile, { ...window.getNormalBounds(), maximized: window.isMaximized() });
    };
    // A logout or a crash does not close the window first.
    let settling: NodeJS.Timeout | undefined;
    const moved = () => {
      clearTimeout(settling);
      settling = setTimeout(remember, SETTLE_MS);
    };
    window.on('move', moved).on('resize', moved);
    window.on('close', (event) => {
      remember();
      if (!staysInTray || this.#quitting) return;
      event.preventDefault();
      this.#away = true;
      window.hide();
    });
  }

  async load(): Promise<void> {
    try {
      await this.window.loadURL(`${ORIGIN}/`);
    } catch (error) {
      // A reload or a quit may cut the first load short.
      if (codeOf(error) !== 'ERR_ABORTED' && !this.#quitting && !this.window.isDestroyed()) throw error;
    }
  }

  /** Brings the window to the front, at the place `to` if one is given. */
  show(to?: string): void {
    const { window } = this;
    if (window.isDestroyed()) return;
    if (window.webContents.isCrashed()) window.reload();
    if (this.#away) {
      this.#away = false;
      this.tell({ type: 'change', tables: ['*'] });
    }
    if (to) this.tell({ type: 'navigate', to });
    if (window.isMinimized()) window.restore();
    window.show();
  }

  tell(event: HostEvent): void {
    if (!this.#away && !this.window.isDestroyed()) this.window.webContents.send(EVENT, event);
  }
}
