import type { Core } from '../../operation/context.ts';
import type { Link } from './connect.ts';
import { greet } from './greet.ts';
import { keepReading } from './read.ts';
import { keepSending, refill } from './send.ts';
import { saveLinkState } from './state.ts';
import { LANES } from './streams.ts';

interface Host {
  core: Core;
  /** Calls `listener` after each change to the store. Returns the way to stop. */
  listen(listener: () => void): () => void;
  note(text: string): void;
}

/** Sends and receives rows until `signal` aborts. When it ends sooner, running it again mends what went wrong. */
export async function replicate(
  { core, listen, note }: Host,
  link: Link,
  signal: AbortSignal,
): Promise<void> {
  const run = await greet(core, link, note);
  if (!run) return;
  using cleanUp = new DisposableStack();
  saveLinkState(core, { replicating: 1 });
  cleanUp.defer(() => saveLinkState(core, { replicating: 0 }));
  // Before reading, or a new machine would send back all that it was given.
  await refill(run, signal);

  const ended = new AbortController();
  const lasting = AbortSignal.any([signal, ended.signal]);
  let news = Promise.withResolvers<void>();
  const ring = () => news.resolve();
  const changed = async () => {
    await news.promise;
    news = Promise.withResolvers();
  };
  cleanUp.defer(listen(ring));
  lasting.addEventListener('abort', ring);
  const loops = [keepSending(run, changed, lasting), ...LANES.map((lane) => keepReading(run, lane, lasting))];
  try {
    await Promise.race(loops);
  } finally {
    ended.abort();
    await Promise.allSettled(loops);
  }
}
