import { isObject } from '../../core/platform/jsonl.ts';
import { serveSocket } from '../../core/platform/socket.ts';
import { newConsole, removeConsole } from '../../core/watch/console-place.ts';
import type { Screen } from './screen.ts';

/** Serves a terminal to `watch.terminal` and `watch.type`. */
export async function serveConsole(
  screen: Screen,
  type: (keys: string) => void,
): Promise<{ socket: string; close(): void }> {
  const socket = newConsole();
  await serveSocket(socket, async (request) => {
    const { type: keys, read } = isObject(request) ? request : {};
    if (typeof keys === 'string') type(keys);
    return read === undefined ? {} : screen.read(typeof read === 'number' ? read : null);
  });
  return { socket, close: () => removeConsole(socket) };
}
