import { app, type MenuItemConstructorOptions as Item, Menu, shell, type WebContents } from 'electron';
import { resourcePath } from '../core/platform/install.ts';
import { type Press, pageItems } from './menu-items.ts';

const SEPARATOR: Item = { type: 'separator' };

interface MenuOptions {
  quitLabel: string;
  dataDir: string;
  installCommand: Item;
  press: Press;
}

/** The keys for copy, paste, zoom and quit work only when a menu has their roles. */
export function applicationMenu({ quitLabel, dataDir, installCommand, press }: MenuOptions): Menu {
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    iconPath: resourcePath('icons/app.png'),
  });
  const isMac = process.platform === 'darwin';
  const { create, settings, shortcuts, go } = pageItems(press);
  const quit: Item = { role: 'quit', label: quitLabel, accelerator: 'CmdOrCtrl+Q' };
  const about: Item = { role: 'about', label: 'About Legion' };
  const setup = [settings, installCommand];
  const hide: Item[] = [{ role: 'hide' }, { role: 'hideOthers' }];
  const first: Item[] = isMac
    ? [
        { role: 'appMenu', submenu: [about, SEPARATOR, ...setup, SEPARATOR, ...hide, SEPARATOR, quit] },
        { label: 'File', submenu: [...create, SEPARATOR, { role: 'close' }] },
      ]
    : [{ label: '&File', submenu: [...create, SEPARATOR, ...setup, SEPARATOR, { role: 'close' }, quit] }];
  return Menu.buildFromTemplate([
    ...first,
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'reload' },
        SEPARATOR,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        // The role's own key is Plus, which needs Shift on most keyboards.
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
        { role: 'zoomOut' },
        SEPARATOR,
        { role: 'togglefullscreen' },
      ],
    },
    { label: '&Go', submenu: go },
    { role: 'windowMenu' },
    {
      role: 'help',
      label: '&Help',
      submenu: [
        shortcuts,
        { label: 'Show the data folder', click: () => void shell.openPath(dataDir) },
        ...(isMac ? [] : [SEPARATOR, about]),
      ],
    },
  ]);
}

/** Electron, unlike a browser, has no menu for a right click. */
export function offerEditing(contents: WebContents): void {
  contents.on('context-menu', (_event, { isEditable, selectionText, editFlags }) => {
    if (!isEditable && !selectionText) return;
    Menu.buildFromTemplate([
      { role: 'cut', visible: isEditable, enabled: editFlags.canCut },
      { role: 'copy', enabled: editFlags.canCopy },
      { role: 'paste', visible: isEditable },
      { role: 'selectAll', visible: isEditable },
    ]).popup();
  });
}
