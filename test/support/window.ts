import { onTestFinished } from 'vitest';
import { launchWindow } from './launch.ts';

export { missingWindow } from './launch.ts';

/**
 * Opens the built app on a sandbox, and closes it when the test ends. Gives Playwright's `app` and `page`.
 * `env` adds variables; the other options are those of `launchWindow`. Guard the file with
 * `skipWhen(missingWindow())`.
 */
export async function openWindow(box, { env = {}, ...options } = {}) {
  const window = await launchWindow({ ...box.env, ...env }, options);
  onTestFinished(window.close);
  return window;
}
