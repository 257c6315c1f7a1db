import { Menu, type MenuItemConstructorOptions } from 'electron';

/** The keys for copy, paste, zoom and quit work only when a menu has their roles. */
export function applicationMenu(): Menu {
  const first: MenuItemConstructorOptions[] =
    process.platform === 'darwin'
      ? [{ role: 'appMenu' }, { role: 'fileMenu' }]
      : [{ label: '&File', submenu: [{ role: 'close' }, { role: 'quit', accelerator: 'Ctrl+Q' }] }];
  return Menu.buildFromTemplate([
    ...first,
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'reload' },
        { type: 'separator' },
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        // The role's own key is Plus, which needs Shift on most keyboards.
        { role: 'zoomIn', accelerator: 'CommandOrControl+=', visible: false },
        { role: 'zoomOut' },
        { type: 'separator' },
        { role: 'togglefullscreen' },
      ],
    },
    { role: 'windowMenu' },
  ]);
}
