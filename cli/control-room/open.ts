import type { Actor, Core } from '../../main/core/operation/context.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { printNotice } from '../output.ts';
import { NoWindow } from './electron.ts';
import { launchApp } from './window.ts';

export interface Opening {
  /** A window that cannot open falls back to the browser. */
  where: 'window' | 'browser';
  /** Whether the command lasts as long as the window. It always lasts as long as a server. */
  wait?: boolean;
  port?: number;
  stop: AbortSignal;
}

export async function openControlRoom(core: Core, actor: Actor, opening: Opening): Promise<void> {
  if (actor.kind === 'agent') {
    printNotice(
      'An agent started this control room, so it has no operator rights. For those, start it from your own terminal.',
    );
  }
  try {
    if (opening.where === 'window') return await openWindow(core, opening);
  } catch (error) {
    if (!(error instanceof NoWindow)) throw error;
    if (opening.stop.aborted) return;
    printNotice(`No window, because ${error.message}. Serving the same control room to a browser.`);
  }
  await (await import('./browser.ts')).serveInBrowser(core, actor, opening.port, opening.stop);
}

async function openWindow({ config }: Core, { wait, stop }: Opening): Promise<void> {
  const app = await launchApp(config, stop);
  if (stop.aborted) return void (await app.ended);
  if (!app.isNew) return printNotice('Legion was already running. Its window is in front.');
  if (!wait) {
    printNotice('The control room is open.');
    return app.release();
  }
  printNotice('The control room is open. Ctrl-C quits it.');
  const cause = await app.ended;
  if (cause !== null)
    throw new LegionError('Unexpected', `The app stopped (${cause}). \`legion serve\` needs no window.`);
}
