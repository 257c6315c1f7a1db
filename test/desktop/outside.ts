// What a test does to the app outside its page.
import { eventually } from '../support/wakes.ts';

export const closeWindow = (app) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
export const visibility = (app) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((window) => window.isVisible()));

/** Follows the tray from its next change on. */
export async function watchTray(app) {
  await app.evaluate(({ Tray }) => {
    globalThis.tray = {};
    for (const setter of ['setImage', 'setToolTip', 'setContextMenu']) {
      const original = Tray.prototype[setter];
      Tray.prototype[setter] = function (value) {
        tray[setter] = value;
        original.call(this, value);
      };
    }
  });
  const item = (label) =>
    app.evaluate((_, text) => {
      const found = tray.setContextMenu?.items.find((one) => one.label === text);
      return found && { checked: found.checked };
    }, label);
  return {
    item,
    tooltip: () => app.evaluate(() => tray.setToolTip),
    image: () => app.evaluate(() => tray.setImage),
    /** Waits for the item, and clicks it. */
    async click(label) {
      await eventually(() => item(label));
      await app.evaluate(
        (_, text) => void tray.setContextMenu.items.find((one) => one.label === text).click(),
        label,
      );
    },
  };
}
