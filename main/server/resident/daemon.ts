import { once } from 'node:events';
import type { Core } from '../../core/operation/context.ts';
import { ownEnvironment } from '../../core/watch/environment.ts';
import { startLoops } from '../loops.ts';
import { Journal } from './journal.ts';
import { type Residence, reside } from './reside.ts';

/** Runs a headless resident process until `stop`. It throws when it cannot start. */
export async function runDaemon(
  core: Core,
  residence: Omit<Residence, 'journal'>,
  log: (line: string) => void,
  stop: AbortSignal,
): Promise<void> {
  // Started from an agent's shell, it is still nobody's session, and what it posts begins no chain of wakes.
  core.config = { ...core.config, env: ownEnvironment(core.config.env), cwd: null };
  const resided = Promise.withResolvers<void>();
  const stopLoops = startLoops(
    core,
    () => {},
    (signal) =>
      reside(core, { ...residence, journal: new Journal(log) }, signal).then(resided.resolve, resided.reject),
  );
  try {
    if (!stop.aborted) await Promise.race([resided.promise, once(stop, 'abort')]);
  } finally {
    await stopLoops();
  }
}
