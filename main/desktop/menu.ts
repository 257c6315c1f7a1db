import { Menu, type MenuItemConstructorOptions } from 'electron';

/** The keys for copy, paste, zoom and quit work only when a menu has their roles. */
export function applicationMenu(quitLabel: string, installCommand: MenuItemConstructorOptions): Menu {
  const quit: MenuItemConstructorOptions = {
    role: 'quit',
    label: quitLabel,
    accelerator: 'CommandOrControl+Q',
  };
  const first: MenuItemConstructorOptions[] =
    process.platform === 'darwin'
      ? [
          {
            role: 'appMenu',
            submenu: [
              { role: 'about' },
              installCommand,
              { type: 'separator' },
              { role: 'hide' },
              { role: 'hideOthers' },
              { type: 'separator' },
              quit,
            ],
          },
          { role: 'fileMenu' },
        ]
      : [{ label: '&File', submenu: [installCommand, { type: 'separator' }, { role: 'close' }, quit] }];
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
