import { setTimeout as sleep } from 'node:timers/promises';
import { app, Notification } from 'electron';
import { APP_ID, resourcePath } from '../core/platform/install.ts';
import type { CoreThread } from './core-thread.ts';
import { newsOf } from './news.ts';

const GATHER_MS = 400;
/** What arrives within this time of a notification shares the next one. */
const REST_MS = 5000;

/** Tells the operator of each item that comes to need them from now on. A click opens it. */
export function notifyOfNeeds(core: CoreThread, open: (to: string) => void): void {
  // Windows shows the notifications only of an app that has named itself.
  if (process.platform === 'win32') app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
  /** Undefined until the first look, which finds only what is old. */
  let known: Set<string> | undefined;
  /** With the items that each speaks of. One that nothing refers to is collected, and its click is lost. */
  const shown = new Map<Notification, string[]>();
  let isLooking = false;
  let isWanted = false;

  /** Gives whether there was news. */
  async function look(): Promise<boolean> {
    const reply = await core.call('overview.needsYou', {});
    if (!reply.ok) return false;
    const fresh = reply.value.filter(({ id }) => known && !known.has(id));
    known = new Set(reply.value.map(({ id }) => id));
    for (const [notification, ids] of shown) {
      if (ids.some((id) => known?.has(id))) continue;
      notification.close();
      shown.delete(notification);
    }

    const news = newsOf(fresh);
    if (!news) return false;
    const { to, ...text } = news;
    const notification = new Notification({ ...text, icon: resourcePath('icons/app.png') });
    shown.set(
      notification,
      fresh.map(({ id }) => id),
    );
    notification.on('click', () => open(to)).show();
    return true;
  }

  async function follow(): Promise<void> {
    isWanted = true;
    if (isLooking) return;
    isLooking = true;
    while (isWanted) {
      if (known) await sleep(GATHER_MS);
      isWanted = false;
      if (await look()) await sleep(REST_MS);
    }
    isLooking = false;
  }

  void follow();
  core.on('change', follow);
}
