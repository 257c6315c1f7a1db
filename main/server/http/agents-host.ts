import type { Core } from '../../core/operation/context.ts';
import type { Change } from '../../core/store/follow.ts';
import { type Listening, listenOnLoopback, type PortChoice } from './listen.ts';
import { openRoutes } from './open.ts';

/** Serves the agents' routes for a resident process, which follows the changes and passes them on. */
export async function serveAgents(
  _core: Core,
  _listen: (listener: (change: Change) => void) => () => void,
  choice: PortChoice,
): Promise<Listening> {
  return listenOnLoopback(openRoutes('daemon'), choice);
}
