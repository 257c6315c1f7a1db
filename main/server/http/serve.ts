import type { Actor, Core } from '../../core/operation/context.ts';
import { type Change, followChanges } from '../../core/store/follow.ts';
import { startLoops } from '../loops.ts';
import { Admission } from './admission.ts';
import { backendOf, type Listen } from './backend.ts';
import { bearerRoutes } from './bearer.ts';
import { type Listening, LOOPBACK, listenOnLoopback, type PortChoice } from './listen.ts';
import { routes } from './routes.ts';

export interface HttpHost extends Listening {
  /** A link that admits one browser. It replaces any earlier one that is still unused. */
  newLink(): string;
}

/** Serves the control room and the agents' routes on loopback. Every browser that it admits acts as `actor`. */
export async function serveHttp(core: Core, actor: Actor, choice: PortChoice): Promise<HttpHost> {
  const listeners = new Set<(change: Change) => void>();
  const listen: Listen = (listener) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  const admission = new Admission();
  const app = routes(backendOf(core, actor, listen), admission, bearerRoutes(core, listen));
  const { port, close } = await listenOnLoopback(app, choice);
  const tell = (change: Change) => {
    for (const listener of listeners) listener(change);
  };
  const stopFollowing = followChanges(core.store, core.config.paths, tell);
  const stopLoops = startLoops(core, tell);

  return {
    port,
    newLink: () => `http://${LOOPBACK}:${port}/enter/${admission.issue()}`,
    async close() {
      await Promise.all([close(), stopFollowing(), stopLoops()]);
    },
  };
}
