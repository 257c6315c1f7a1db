import type { Core } from '../../core/operation/context.ts';
import type { Listen } from './backend.ts';
import { bearerRoutes } from './bearer.ts';
import { type Listening, listenOnLoopback, type PortChoice } from './listen.ts';
import { openRoutes } from './open.ts';

/** Serves the agents' routes for a resident process, which follows the changes and passes them on. */
export async function serveAgents(core: Core, listen: Listen, choice: PortChoice): Promise<Listening> {
  return listenOnLoopback(openRoutes('daemon').route('/', bearerRoutes(core, listen)), choice);
}
