import fs from 'node:fs/promises';
import path from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import { isWithin } from '../core/platform/files.ts';
import { installRoot } from '../core/platform/install.ts';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self'",
  "frame-ancestors 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Sent with everything, by the window and by the server alike. */
export const SECURITY_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'x-dns-prefetch-control': 'off',
} as const;

/** A file of the built control room, by the path of its URL. Null when there is none. */
export async function readPage(pathname: string): Promise<Response | null> {
  const root = path.join(installRoot(), 'out/renderer');
  const file = path.join(root, pathname === '/' ? 'index.html' : pathname);
  const body = isWithin(root, file) ? await fs.readFile(file).catch(() => null) : null;
  const type = getMimeType(file) ?? 'application/octet-stream';
  return body && new Response(body, { headers: { ...SECURITY_HEADERS, 'content-type': type } });
}
