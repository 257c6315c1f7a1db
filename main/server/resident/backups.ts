import { setTimeout as sleep } from 'node:timers/promises';
import type { Core } from '../../core/operation/context.ts';
import { HOUR, MINUTE } from '../../core/platform/clock.ts';
import { backUpDaily } from '../../core/transfer/backups/daily.ts';
import type { Journal } from './journal.ts';

/** Keeps the daily backups beside the other jobs, and leaves the first minute to them. Returns the way to stop. */
export function keepDailyBackups(
  core: Core,
  journal: Journal,
  wait = (ms: number, signal: AbortSignal) => sleep(ms, undefined, { signal }),
): () => Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  async function run(): Promise<void> {
    for (let pause = MINUTE; ; pause = HOUR) {
      await wait(pause, signal).catch(() => {});
      if (signal.aborted) return;
      await journal.guardAsync('The daily backup', async () => {
        try {
          const backup = await backUpDaily(core, signal);
          if (backup) journal.note(`Backed up to ${backup.path}`);
        } catch (error) {
          if (!signal.aborted) throw error;
        }
      });
    }
  }
  const running = run();
  return () => {
    stop.abort();
    return running;
  };
}
