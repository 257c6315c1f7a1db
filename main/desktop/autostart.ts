import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeAtomically } from '../core/platform/files.ts';
import { resourcePath } from '../core/platform/install.ts';
import type { Environment } from '../core/platform/paths.ts';
import { AT_LOGIN } from './login-arguments.ts';

// Start at login on Linux: an XDG autostart entry.

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };
const asValue = (text: string) => text.replace(/[\\\n\r\t]/g, (character) => ESCAPES[character] ?? character);

/** An argument is quoted first, and the line is then escaped as any value is, so a backslash becomes four. */
export function execLine(command: readonly string[]): string {
  const quoted = command.map((word) =>
    /^[\w/.=-]+$/.test(word) ? word : `"${word.replace(/["`$\\]/g, '\\$&')}"`,
  );
  return `Exec=${asValue(quoted.join(' ')).replaceAll('%', '%%')}`;
}

const isOff = (lines: string[]) =>
  lines.includes('Hidden=true') || lines.includes('X-GNOME-Autostart-enabled=false');
/** The end of the command, which names its data directory. */
const flagsIn = (lines: string[]) => lines.find((line) => line.startsWith('Exec='))?.split(AT_LOGIN)[1];

function linesIn(file: string): string[] {
  try {
    return fs.readFileSync(file, 'utf8').split('\n');
  } catch {
    return [];
  }
}

export function autostartEntry(env: Environment, command: readonly string[]) {
  const config = env.XDG_CONFIG_HOME || path.join(env.HOME || os.homedir(), '.config');
  const file = path.join(config, 'autostart/legion.desktop');
  const exec = execLine(command);
  const entry = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Legion',
    'Comment=Wakes your agents from the tray',
    `Icon=${asValue(resourcePath('icons/app.png'))}`,
    exec,
    'Terminal=false',
  ];
  return {
    /** Not for an entry that starts another install or data directory, or that the desktop's settings turned off. */
    isOn(): boolean {
      const lines = linesIn(file);
      return lines.includes(exec) && !isOff(lines);
    },
    /** Takes over an entry that is on, and whose install is no longer where its icon says. */
    followMove(): void {
      const lines = linesIn(file);
      const icon = lines.find((line) => line.startsWith('Icon='))?.slice('Icon='.length);
      if (icon && !fs.existsSync(icon) && !isOff(lines) && flagsIn(lines) === flagsIn([exec])) this.set(true);
    },
    set(isOn: boolean): void {
      if (isOn) writeAtomically(file, `${entry.join('\n')}\n`, 0o644);
      else fs.rmSync(file, { force: true });
    },
  };
}
