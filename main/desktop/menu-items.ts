// The menus that are Legion's own. Each item asks the page for what one of its keys does.
import type { MenuItemConstructorOptions as Item } from 'electron';

export type Press = (key: string, view?: string) => void;

/** The sidebar's views in its order, each with the key that follows `g`. Settings has a place of its own. */
const VIEWS = {
  'Needs you': 'n',
  Team: 't',
  Board: 'k',
  Bullpen: 'b',
  Memory: 'm',
  Documents: 'd',
  Code: 'o',
  Repos: 'r',
  Calibration: 'c',
  Usage: 'u',
  Audit: 'a',
};
const DIGITS = 9;

export function pageItems(press: Press) {
  const item = (label: string, accelerator: string | undefined, key: string, view?: string): Item => ({
    label,
    ...(accelerator && { accelerator }),
    click: () => press(key, view),
  });
  const [back, forward] = process.platform === 'darwin' ? ['Cmd+[', 'Cmd+]'] : ['Alt+Left', 'Alt+Right'];
  const go: Item[] = [
    // The page hears this chord itself, as it must in a browser.
    { ...item('Search or run a command…', 'CmdOrCtrl+K', 'Search'), registerAccelerator: false },
    { type: 'separator' },
    item('Back', back, '['),
    item('Forward', forward, ']'),
    { type: 'separator' },
    ...Object.entries(VIEWS).map(([title, key], at) =>
      item(title, at < DIGITS ? `CmdOrCtrl+${at + 1}` : undefined, `g ${key}`),
    ),
  ];
  return {
    create: [
      item('New issue…', 'CmdOrCtrl+N', 'c', 'board'),
      item('New task…', undefined, 't', 'board'),
      item('New reflection…', 'CmdOrCtrl+Shift+N', 'c', 'memory'),
      item('New message…', undefined, 'c', 'bullpen'),
    ],
    settings: item('Settings', 'CmdOrCtrl+,', 'g s'),
    shortcuts: item('Keyboard shortcuts', 'CmdOrCtrl+/', '?'),
    go,
  };
}
