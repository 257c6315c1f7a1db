import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { codeOf, LegionError, messageOf } from '../../core/platform/errors.ts';

export const LOOPBACK = '127.0.0.1';

export interface PortChoice {
  port: number;
  /** Whether any free port will do when that one is taken. */
  orFree: boolean;
}

export interface Listening {
  port: number;
  close(): Promise<void>;
}

export async function listenOnLoopback(app: Hono, choice: PortChoice): Promise<Listening> {
  const server = createServer(getRequestListener(app.fetch));
  return {
    port: await bind(server, choice),
    async close() {
      const closed = once(server.close(), 'close');
      // Event streams never end by themselves.
      server.closeAllConnections();
      await closed;
    },
  };
}

async function bind(server: Server, { port, orFree }: PortChoice): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const isTaken = codeOf(error) === 'EADDRINUSE';
    if (isTaken && orFree) return bind(server, { port: 0, orFree: false });
    const cause = isTaken ? 'is taken by another program' : `cannot be used (${messageOf(error)})`;
    throw new LegionError(
      'Refused',
      `Port ${port} ${cause}. Give another with --port, or 0 for any free one.`,
    );
  }
  const address = server.address();
  return typeof address === 'object' && address ? address.port : port;
}
