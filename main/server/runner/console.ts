import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { isObject, parseLine } from '../../core/platform/jsonl.ts';
import type { Screen } from './screen.ts';

/** Serves a terminal on a socket that only this user can reach. It is not in the data directory, whose path may be too long for one. */
export async function serveConsole(
  screen: Screen,
  type: (keys: string) => void,
): Promise<{ socket: string; close(): void }> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'legion-'));
  const socket = path.join(process.platform === 'win32' ? '\\\\?\\pipe' : '', folder, 'console');
  const server = net.createServer((connection) => {
    connection.on('error', () => {});
    createInterface(connection)
      .on('error', () => {})
      .once('line', async (line) => {
        const request = parseLine(line);
        const { type: keys, read } = isObject(request) ? request : {};
        if (typeof keys === 'string') type(keys);
        const reply = read === undefined ? {} : await screen.read(typeof read === 'number' ? read : null);
        connection.end(JSON.stringify(reply));
      });
  });
  await once(server.listen(socket), 'listening');
  return { socket, close: () => fs.rmSync(folder, { recursive: true, force: true }) };
}
