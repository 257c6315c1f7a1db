import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { HostEvent } from '../../core/api/bridge.ts';
import { dispatch } from '../../core/api/registry.ts';
import type { Actor, Core } from '../../core/operation/context.ts';
import { codeOf, LegionError, messageOf } from '../../core/platform/errors.ts';
import { type Change, followChanges } from '../../core/store/follow.ts';
import { startLoops } from '../loops.ts';
import { Admission } from './admission.ts';
import type { Backend } from './room.ts';
import { routes } from './routes.ts';

const LOOPBACK = '127.0.0.1';

export interface PortChoice {
  port: number;
  /** Whether any free port will do when that one is taken. */
  orFree: boolean;
}

export interface HttpHost {
  port: number;
  /** A link that admits one browser. It replaces any earlier one that is still unused. */
  newLink(): string;
  close(): Promise<void>;
}

/** Serves the control room on loopback. Every browser that it admits acts as `actor`. */
export async function serveHttp(core: Core, actor: Actor, choice: PortChoice): Promise<HttpHost> {
  const listeners = new Set<(event: HostEvent) => void>();
  const backend: Backend = {
    call: (name, input) => dispatch(core, actor, name, input),
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const admission = new Admission();
  const server = createServer(getRequestListener(routes(backend, admission).fetch));
  const port = await listen(server, choice);
  const tell = (change: Change) => {
    for (const listener of listeners) listener({ type: 'change', ...change });
  };
  const stopFollowing = followChanges(core.store, core.config.paths, tell);
  const stopLoops = startLoops(core, tell);

  return {
    port,
    newLink: () => `http://${LOOPBACK}:${port}/enter/${admission.issue()}`,
    async close() {
      const closed = once(server.close(), 'close');
      // Event streams never end by themselves.
      server.closeAllConnections();
      await Promise.all([closed, stopFollowing(), stopLoops()]);
    },
  };
}

async function listen(server: Server, { port, orFree }: PortChoice): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const isTaken = codeOf(error) === 'EADDRINUSE';
    if (isTaken && orFree) return listen(server, { port: 0, orFree: false });
    const cause = isTaken ? 'is taken by another program' : `cannot be used (${messageOf(error)})`;
    throw new LegionError(
      'Refused',
      `Port ${port} ${cause}. Give another with --port, or 0 for any free one.`,
    );
  }
  const address = server.address();
  return typeof address === 'object' && address ? address.port : port;
}
