import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { streamSSE } from 'hono/streaming';
import type { HostEvent } from '../../core/api/bridge.ts';
import type { Reply } from '../../core/api/invoke.ts';
import { parseLine } from '../../core/platform/jsonl.ts';
import { readPage } from '../pages.ts';
import type { Backend } from './backend.ts';
import { MAX_BODY_BYTES, refuse, TOO_LARGE } from './guards.ts';

const PING_MS = 15_000;

function rejected(message: string): Reply<never> {
  return { ok: false, error: { code: 'InvalidInput', message }, notices: [] };
}

/** The control room for a browser that has been admitted: its files, its calls and its events. */
export function roomRoutes(backend: Backend, prefix: string): Hono {
  const limit = bodyLimit({
    maxSize: MAX_BODY_BYTES,
    onError: (c) => c.json(rejected(TOO_LARGE), 413),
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
        const stopListening = backend.listen((change) => send({ type: 'change', ...change }));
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
