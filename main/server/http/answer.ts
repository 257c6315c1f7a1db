import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Reply } from '../../core/api/invoke.ts';
import type { ErrorCode, Failure } from '../../core/platform/errors.ts';
import { cut } from '../../core/platform/text.ts';

/** Any other failure is the server's. */
const STATUS: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  Usage: 400,
  InvalidInput: 400,
  Refused: 400,
  AmbiguousId: 400,
  OperatorOnly: 403,
  NotFound: 404,
  ReflectionNotFound: 404,
};

export function answerFailure(c: Context, { code, message }: Failure): Response {
  // The core names a bad field as its flag, and here it is a parameter: --doc-type is doc_type.
  const error = message.replace(/^--([\w-]+)/, (_, flag: string) => `"${flag.replaceAll('-', '_')}"`);
  return c.json({ error }, STATUS[code] ?? 500);
}

/** An operation's reply as a response. The bodies have no place for notices, so a header carries them. */
export function answer<Value>(c: Context, reply: Reply<Value>, shape: (value: Value) => object): Response {
  if (reply.notices.length > 0)
    c.header('legion-notice', encodeURIComponent(cut(reply.notices.join('\n'), 1000).toWellFormed()));
  return reply.ok ? c.json(shape(reply.value)) : answerFailure(c, reply.error);
}
