import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** A place for a socket that only this user can reach. The data directory's path may be too long for one. */
export function newConsole(): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\legion-${crypto.randomUUID()}`;
  return path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'legion-')), 'console');
}

export function removeConsole(socket: string): void {
  try {
    fs.rmSync(socket, { force: true });
    fs.rmdirSync(path.dirname(socket));
  } catch {
    // A restart has cleared it, or it is a named pipe, which goes with its server.
  }
}
