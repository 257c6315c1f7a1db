import { once } from 'node:events';
import net from 'node:net';
import { createInterface } from 'node:readline';
import { isObject, parseLine } from '../../core/platform/jsonl.ts';
import { newConsole, removeConsole } from '../../core/watch/console-place.ts';
import type { Screen } from './screen.ts';

/** Serves a terminal to `watch.terminal` and `watch.type`. */
export async function serveConsole(
  screen: Screen,
  type: (keys: string) => void,
): Promise<{ socket: string; close(): void }> {
  const socket = newConsole();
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
  return { socket, close: () => removeConsole(socket) };
}
