import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { openCore } from '../../core/api/open.ts';
import type { Core } from '../../core/operation/context.ts';
import { stamp } from '../../core/platform/clock.ts';
import type { Config } from '../../core/platform/config.ts';
import { messageOf } from '../../core/platform/errors.ts';
import { endFamily, identify, signalProcess } from '../../core/platform/processes.ts';
import { tryLock } from '../../core/store/lock.ts';
import { attemptFiles, updateAttempt } from '../../core/watch/attempts.ts';
import type { Order } from '../../core/watch/launch.ts';
import type { Ending } from '../../core/watch/settle.ts';
import { startAgent } from './agent.ts';

/** Starts the agent that the order on standard input names, sees it out, and records how it ended. */
export async function runWake(config: Config): Promise<void> {
  const order = JSON.parse(await text(process.stdin)) as Order;
  const core = openCore(config);
  const files = attemptFiles(config.paths, order.id);
  const lock = tryLock(files.lock);
  if (!lock) return;
  try {
    // The next daemon may have given up on this runner before it got its lock.
    if (!updateAttempt(core, order.id, { state: 'spawning' }, 'claimed')) return;
    const ending = await runAgent(core, order).catch(
      (error: unknown): Ending => ({ cause: 'errored', detail: `It could not be run: ${messageOf(error)}` }),
    );
    (await import('../../core/watch/settle.ts')).settle(core, order.id, ending, order.limits);
  } finally {
    lock.release();
    fs.rmSync(files.lock, { force: true });
  }
}

async function runAgent(core: Core, order: Order): Promise<Ending> {
  const early: string[] = [];
  let show = (chunk: string): unknown => early.push(chunk);
  const agent = await startAgent(order, (chunk) => show(chunk));
  const identity = identify(agent.pid);
  try {
    const spawned = { pid: agent.pid, birth: identity?.birth ?? null, spawned_at: stamp(core.clock()) };
    updateAttempt(core, order.id, { state: 'running', ...spawned });
    // Only now, so that an agent that nobody could find again has nothing to work on.
    agent.begin();
    // The terminal emulator is loaded once the agent is on its way.
    const { Watcher } = await import('./watcher.ts');
    const watcher = new Watcher(core, order, agent);
    show = (chunk) => watcher.show(chunk);
    for (const chunk of early.splice(0)) watcher.show(chunk);
    return await watcher.seeOut(async () => identity && endFamily(identity));
  } finally {
    if (identity) await endFamily(identity);
    // A group keeps its id for as long as it has a member, so this reaches only what the agent left behind.
    if (process.platform !== 'win32') signalProcess(-agent.pid, 'SIGKILL');
  }
}
