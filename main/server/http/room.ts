import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { streamSSE } from 'hono/streaming';
import type { Bridge, HostEvent } from '../../core/api/bridge.ts';
import type { Reply } from '../../core/api/invoke.ts';
import { parseLine } from '../../core/platform/jsonl.ts';
import { MAX_TEXT_BYTES } from '../../core/platform/text.ts';
import { readPage } from '../pages.ts';
import { refuse } from './guards.ts';

/** The core as a host holds it, with the actor already decided. */
export interface Backend extends Pick<Bridge, 'listen'> {
  call(name: string, input: unknown): Promise<Reply<unknown>>;
}

// JSON can spell one byte of text as six, and the other fields need room too.
const MAX_BODY_BYTES = 6 * MAX_TEXT_BYTES + 64 * 1024;
const PING_MS = 15_000;

function rejected(message: string): Reply<never> {
  return { ok: false, error: { code: 'InvalidInput', message }, notices: [] };
}

/** The control room for a browser that has been admitted: its files, its calls and its events. */
export function roomRoutes(backend: Backend, prefix: string): Hono {
  const limit = bodyLimit({
    maxSize: MAX_BODY_BYTES,
    onError: (c) => c.json(rejected('The request is too large. A text can be up to 1 MiB.'), 413),
  });

  return new Hono()
    .post('/call/:name', limit, async (c) => {
      if (!c.req.header('content-type')?.startsWith('application/json'))
        return c.json(rejected('Send the input as application/json.'), 415);
      const input = parseLine((await c.req.text()) || '{}');
      if (input === undefined) return c.json(rejected('The input is not valid JSON.'), 400);
      return c.json(await backend.call(c.req.param('name'), input));
    })
    .get('/events', (c) =>
      streamSSE(c, async (stream) => {
        const send = (event: HostEvent) => void stream.writeSSE({ data: JSON.stringify(event) });
        // A comment: it shows that the stream is open and keeps a tunnel from closing it.
        const ping = () => void stream.write(': ping\n\n');
        const stopListening = backend.listen(send);
        const pings = setInterval(ping, PING_MS);
        ping();
        await new Promise<void>((resolve) => stream.onAbort(resolve));
        clearInterval(pings);
        stopListening();
      }),
    )
    .get(
      '/*',
      async (c) =>
        (await readPage(c.req.path.slice(prefix.length))) ?? refuse(c, 404, 'There is no such page.'),
    );
}
