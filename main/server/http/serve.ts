import type { HostEvent } from '../../core/api/bridge.ts';
import { dispatch } from '../../core/api/registry.ts';
import type { Actor, Core } from '../../core/operation/context.ts';
import { type Change, followChanges } from '../../core/store/follow.ts';
import { startLoops } from '../loops.ts';
import { Admission } from './admission.ts';
import { type Listening, LOOPBACK, listenOnLoopback, type PortChoice } from './listen.ts';
import type { Backend } from './room.ts';
import { routes } from './routes.ts';

export interface HttpHost extends Listening {
  /** A link that admits one browser. It replaces any earlier one that is still unused. */
  newLink(): string;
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
  const { port, close } = await listenOnLoopback(routes(backend, admission), choice);
  const tell = (change: Change) => {
    for (const listener of listeners) listener({ type: 'change', ...change });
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
