import type { Context, MiddlewareHandler } from 'hono';
import { html } from 'hono/html';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { MAX_TEXT_BYTES } from '../../core/platform/text.ts';
import { SECURITY_HEADERS } from '../pages.ts';

// Any port, because an SSH tunnel may listen on another one than the server does.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

// JSON can spell one byte of text as six, and the other fields need room too.
export const MAX_BODY_BYTES = 6 * MAX_TEXT_BYTES + 64 * 1024;
export const TOO_LARGE = 'The request is too large. A text can be up to 1 MiB.';

/** A page that needs no script or style, and so no token. */
export function plainPage(text: string) {
  return html`<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>Legion</title><h1>Legion</h1><p>${text}</p></html>`;
}

/** An error: a page for a person who followed a link, JSON for everyone else. */
export function refuse(c: Context, status: ContentfulStatusCode, error: string) {
  const isVisit = c.req.header('accept')?.includes('text/html');
  return isVisit ? c.html(plainPage(error), status) : c.json({ error }, status);
}

export const securityHeaders: MiddlewareHandler = async (c, next) => {
  await next();
  for (const [name, value] of Object.entries(SECURITY_HEADERS)) c.header(name, value);
  c.header('cache-control', 'no-store');
};

/** Turns away a site that points its own name at 127.0.0.1, and a page from any other origin. */
export const sameOriginOnly: MiddlewareHandler = async (c, next) => {
  const { host = '', origin } = c.req.header();
  if (!LOOPBACK_HOST.test(host)) return refuse(c, 403, 'Legion answers only as 127.0.0.1 or localhost.');
  if ((origin !== undefined && origin !== `http://${host}`) || isForeignLoad(c))
    return refuse(c, 403, 'Legion answers only its own pages.');
  return next();
};

/**
 * An image or a frame is fetched with no Origin, and from another local port with the cookie. Another page may
 * link here, but not to the API, where reading the feed marks it read.
 */
function isForeignLoad(c: Context): boolean {
  const isForeign = ['same-site', 'cross-site'].includes(c.req.header('sec-fetch-site') ?? '');
  return isForeign && (c.req.header('sec-fetch-dest') !== 'document' || c.req.path.includes('/api/'));
}
