import { app } from 'electron';
import { installRoot } from '../core/platform/install.ts';
import type { Environment } from '../core/platform/paths.ts';
import { autostartEntry } from './autostart.ts';
import { AT_LOGIN, loginArguments } from './login-arguments.ts';

export interface LoginItem {
  isOn(): boolean;
  set(isOn: boolean): void;
}

/** The switch for starting at login. Null where the system could not start this copy. */
export function loginItem(env: Environment): LoginItem | null {
  const args = [
    ...(app.isPackaged ? [] : [installRoot()]),
    ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
    ...loginArguments(env),
  ];
  if (process.platform === 'linux') {
    const entry = autostartEntry(env, [process.execPath, ...args]);
    try {
      entry.followMove();
    } catch {
      // The tray shows it as off.
    }
    return entry;
  }
  // macOS starts the bundle with no arguments, and outside a packaged app that is a bare Electron.
  if (process.platform === 'darwin' && !app.isPackaged) return null;
  // Windows joins them into a command line as they are.
  const command = { path: process.execPath, args: args.map((word) => `"${word}"`) };
  return {
    isOn: () => app.getLoginItemSettings(command).openAtLogin,
    set: (openAtLogin) => app.setLoginItemSettings({ ...command, openAtLogin }),
  };
}

export function isLoginStart(): boolean {
  if (process.argv.includes(AT_LOGIN)) return true;
  return process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
}
