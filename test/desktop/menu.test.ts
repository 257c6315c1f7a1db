import { test } from 'vitest';
import { skipWhen } from '../support/requires.ts';
import { missingWindow, openWindow } from '../support/window.ts';
import { createWork } from '../support/work.ts';
import { button, expect, field } from './views/room.ts';

skipWhen(missingWindow());

test('the menu goes to every view of the sidebar, starts new things, and leaves an open form alone', async () => {
  const { box, reflect } = createWork();
  const { app, page } = await openWindow(box);
  const choose = (label) =>
    app.evaluate(({ Menu }, wanted) => {
      const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items);
      items.find((item) => item.label === wanted).click();
    }, label);
  const [title, dialog] = [page.getByRole('heading', { level: 1 }), page.getByRole('dialog')];
  await expect(title).toHaveText('Welcome to Legion');
  await choose('Board');
  await expect(title).toHaveText('Board');
  await reflect('The first-run screen is for an empty store');

  const views = await page.getByRole('navigation', { name: 'Views' }).locator('a > span').allTextContents();
  expect(views).toContain('Settings');
  for (const view of views.toReversed()) {
    await choose(view);
    await expect(title).toHaveText(view);
  }
  await choose('Back');
  await expect(title).toHaveText(views[1]);
  await choose('Forward');
  await expect(title).toHaveText(views[0]);

  for (const [label, opened] of [
    ['New task…', 'New task'],
    ['New reflection…', /reflection/],
    ['Search or run a command…', /Search|palette/],
    ['Keyboard shortcuts', 'Keyboard shortcuts'],
  ]) {
    await choose(label);
    await expect(dialog).toHaveAccessibleName(opened);
    await page.keyboard.press('Escape');
    await expect(dialog).toHaveCount(0);
  }
  await choose('New message…');
  await expect(title).toHaveText('Bullpen');
  await expect(page.locator('textarea')).toBeFocused();

  await choose('New issue…');
  await field(dialog, 'Title').fill('Half a thought');
  await choose('Memory');
  await choose('New task…');
  await page.keyboard.press('End');
  await page.keyboard.type('.');
  await expect(field(dialog, 'Title')).toHaveValue('Half a thought.');
  await button(dialog, 'Cancel').click();
  await expect(title).toHaveText('Board');
});

test('a right click offers to edit in a field, to copy a selection, and nothing elsewhere', async () => {
  const { app, page } = await openWindow(createWork().box, { hash: '#/memory' });
  await app.evaluate(({ Menu }) => {
    globalThis.offered = [];
    Menu.prototype.popup = function () {
      offered.push(this.items.filter((item) => item.visible && item.enabled).map((item) => item.role));
    };
  });
  const title = page.getByRole('heading', { name: 'Memory', level: 1 });
  await page.getByRole('main').click({ button: 'right', position: { x: 400, y: 4 } });
  await page.getByRole('searchbox').click({ button: 'right' });
  await title.dblclick();
  await title.click({ button: 'right' });
  await expect.poll(() => app.evaluate(() => offered)).toEqual([['paste', 'selectall'], ['copy']]);
});
