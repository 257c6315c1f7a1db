import type { Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import type { Admission } from './admission.ts';
import { apiRoutes } from './api.ts';
import type { Backend } from './backend.ts';
import { plainPage, refuse } from './guards.ts';
import { openRoutes } from './open.ts';
import { roomRoutes } from './room.ts';

const COOKIE = 'legion';
const GET_A_LINK = 'Press Enter in the terminal where Legion is serving, and open the link that it prints.';

/** Every route, in the order of trust: open to all, the agents', the door, and what lies behind it. */
export function routes(backend: Backend, admission: Admission, forAgents: Hono): Hono {
  const home = `${admission.prefix}/`;

  return openRoutes('serve')
    .route('/', forAgents)
    .get('/enter/:ticket', (c) => {
      // A program that only looks whether the link works must not spend it.
      if (c.req.method === 'HEAD') return c.body(null);
      const cookie = admission.redeem(c.req.param('ticket'));
      if (!cookie) return refuse(c, 401, `This link has been used or replaced. ${GET_A_LINK}`);
      setCookie(c, COOKIE, cookie, { path: home, httpOnly: true, sameSite: 'Strict' });
      // After a click on another site, such as a web terminal, a redirect would not carry a Strict cookie.
      return c.req.header('sec-fetch-site') === 'cross-site'
        ? c.html(plainPage('Opening the control room.'), 200, { refresh: `0; url=${home}` })
        : c.redirect(home, 303);
    })
    .use(async (c, next) =>
      admission.admits(getCookie(c, COOKIE))
        ? next()
        : refuse(c, 401, `The control room opens only through a one-time link. ${GET_A_LINK}`),
    )
    .route(admission.prefix, apiRoutes(backend))
    .route(admission.prefix, roomRoutes(backend, admission.prefix));
}
