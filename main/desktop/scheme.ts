import { protocol } from 'electron';
import { readPage } from '../server/pages.ts';

const SCHEME = 'legion';
const HOST = 'app';

/** The page has an origin of its own. On file://, `'self'` would mean every file on the disk. */
export const ORIGIN = `${SCHEME}://${HOST}`;

/** Has to run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function servePages(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const { host, pathname } = new URL(url);
    return (host === HOST && (await readPage(pathname))) || new Response(null, { status: 404 });
  });
}
