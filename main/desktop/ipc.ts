import fs from 'node:fs/promises';
import path from 'node:path';
import { type BrowserWindow, dialog, ipcMain } from 'electron';
import type { Requests } from './channels.ts';
import type { CoreThread } from './core-thread.ts';
import { ORIGIN } from './scheme.ts';

type Handler<Channel extends keyof Requests> = (...args: unknown[]) => Promise<ReturnType<Requests[Channel]>>;

/** Answers the control room's own page in `window`, and no other sender. */
export function answerRequests(window: BrowserWindow, core: CoreThread): void {
  function answer<Channel extends keyof Requests>(channel: Channel, handler: Handler<Channel>): void {
    ipcMain.handle(channel, ({ senderFrame }, ...args: unknown[]) => {
      if (senderFrame !== window.webContents.mainFrame || senderFrame.origin !== ORIGIN)
        throw new Error('Legion answers only its own window.');
      return handler(...args);
    });
  }

  answer('call', (name, input) => core.call(String(name), input));
  // The page only suggests a name. Where the file goes is the user's choice.
  answer('save-file', async (name, text) => {
    const { filePath } = await dialog.showSaveDialog(window, { defaultPath: path.basename(String(name)) });
    if (filePath) await fs.writeFile(filePath, String(text));
    return Boolean(filePath);
  });
  answer('choose-folder', async () => {
    const { filePaths } = await dialog.showOpenDialog(window, { properties: ['openDirectory'] });
    return filePaths[0] ?? null;
  });
}
