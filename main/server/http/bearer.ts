import { type Context, Hono } from 'hono';
import type { Actor, Core } from '../../core/operation/context.ts';
import { agentsToken } from '../../core/watch/token.ts';
import { isSame } from './admission.ts';
import { apiRoutes } from './api.ts';
import { backendOf, type Listen } from './backend.ts';
import { refuse } from './guards.ts';

/** Every agent can read the token, so it names none of them and never stands for the operator. */
const ANY_AGENT: Actor = { kind: 'agent', name: null, sessionId: null };

const GET_A_TOKEN = 'Send "Authorization: Bearer <token>" with the one that `legion daemon token` prints.';

/** `/sse` and `/api` for whoever holds the agents' token. */
export function bearerRoutes(core: Core, listen: Listen): Hono {
  function hasToken(c: Context): boolean {
    const given = /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
    return given !== undefined && isSame(given, agentsToken(core.config.paths));
  }

  const app = new Hono();
  for (const path of ['/sse', '/api/*']) {
    app.use(path, async (c, next) => {
      if (hasToken(c)) return next();
      c.header('www-authenticate', 'Bearer');
      return refuse(c, 401, `The token is missing or wrong. ${GET_A_TOKEN}`);
    });
  }
  return app.route('/', apiRoutes(backendOf(core, ANY_AGENT, listen), hasToken));
}
