import { Hono } from 'hono';
import { toFailure } from '../../core/platform/errors.ts';
import { readInstall } from '../../core/platform/install.ts';
import { refuse, sameOriginOnly, securityHeaders } from './guards.ts';

/** What every host starts from: the guards, the error replies, and the one route that needs no secret. */
export function openRoutes(role: 'daemon' | 'serve'): Hono {
  const { version, build } = readInstall();
  const started = new Date();

  return new Hono()
    .use(securityHeaders, sameOriginOnly)
    .get('/health', (c) =>
      c.json({
        status: 'ok',
        version,
        build_id: build,
        role,
        started_at: started.toISOString(),
        uptime_secs: Math.floor((Date.now() - started.getTime()) / 1000),
      }),
    )
    .notFound((c) => refuse(c, 404, 'There is no such page.'))
    .onError((error, c) => refuse(c, 500, toFailure(error).message));
}
