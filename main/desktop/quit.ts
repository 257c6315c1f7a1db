import { setTimeout as sleep } from 'node:timers/promises';
import { app, Notification, powerMonitor } from 'electron';
import { resourcePath } from '../core/platform/install.ts';
import type { CoreThread } from './core-thread.ts';

/** How long a busy store may keep the pause, and then the last writes, waiting. */
const PATIENCE_MS = 5000;
/** The system takes a notification over only after this process has had a turn. */
const HANDOVER_MS = 200;
/** A shutdown that has not come by then was called off. */
const SHUTDOWN_MS = 60_000;

const PAUSED = {
  title: 'Wakes are paused',
  body: 'Legion has quit. Agents at work will finish, and none is woken until you resume in the app or with "legion watch resume".',
};
const NOT_PAUSED = {
  title: 'Wakes may not be paused',
  body: 'Legion has quit, but its store did not answer, so a daemon may go on waking agents. Run "legion watch pause".',
};

export const quitLabel = (pausesWakes: boolean) => (pausesWakes ? 'Quit and pause wakes' : 'Quit Legion');

/** Ends the core before the app. Without the pause, the next session's daemon would wake agents unseen. */
export function handleQuit(core: CoreThread, { pausesWakes }: { pausesWakes: boolean }): void {
  let shutdownAt = Number.NEGATIVE_INFINITY;
  // Windows has no such event, and ends an app at shutdown or logout without `will-quit`.
  if (pausesWakes) {
    void app.whenReady().then(() =>
      powerMonitor.on('shutdown', () => {
        shutdownAt = performance.now();
      }),
    );
  }

  async function finish(): Promise<void> {
    const pausing =
      pausesWakes && performance.now() - shutdownAt > SHUTDOWN_MS && core.call('watch.pauseForQuit', {});
    // What the operator sent last may still be waiting for the store.
    const stopped = core.stop();
    if (pausing) {
      const reply = await Promise.race([pausing, sleep(PATIENCE_MS)]);
      new Notification({ ...(reply?.ok ? PAUSED : NOT_PAUSED), icon: resourcePath('icons/app.png') }).show();
      await sleep(HANDOVER_MS);
    }
    if (await Promise.race([stopped.then(() => true), sleep(PATIENCE_MS)])) return;
    // An exit would wait for the core's thread, which nothing can interrupt inside SQLite. The store survives this.
    console.error('error: the store stayed busy, so Legion quit without waiting for it');
    process.kill(process.pid, 'SIGKILL');
  }

  let isFinishing = false;
  app.on('will-quit', (event) => {
    event.preventDefault();
    if (isFinishing) return;
    isFinishing = true;
    void finish()
      .catch(console.error)
      .finally(() => app.exit());
  });
}
