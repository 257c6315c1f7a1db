import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Actor, Core } from '../../main/core/operation/context.ts';
import { usualPort } from '../../main/core/platform/port.ts';
import { serveHttp } from '../../main/server/http/serve.ts';
import { print, printNotice } from '../output.ts';

/** Serves the control room until `stop`. Links go to stdout, one a line, and all else to stderr. */
export async function serveInBrowser(
  core: Core,
  actor: Actor,
  givenPort: number | undefined,
  stop: AbortSignal,
): Promise<void> {
  const port = givenPort ?? usualPort(core.config.env);
  const host = await serveHttp(core, actor, { port, orFree: givenPort === undefined });
  if (port !== 0 && host.port !== port) printNotice(`Port ${port} is taken, so this uses ${host.port}.`);
  printNotice('Open this link in a browser. It works once: press Enter for another, and Ctrl-C to stop.');
  print(host.newLink());

  const keys = createInterface({ input: process.stdin, terminal: false })
    .on('line', () => print(host.newLink()))
    // Without a terminal to read, as under nohup, the first link still works.
    .on('error', () => {});
  if (!stop.aborted) await once(stop, 'abort');
  keys.close();
  process.stdin.destroy();
  await host.close();
}
