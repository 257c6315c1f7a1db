import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { missingWindow } from '../../support/window.ts';
import { createWork } from '../../support/work.ts';
import { button, expect, field, openView, region, rowsOf } from './room.ts';

skipWhen(missingWindow());

async function openRoom(box) {
  const page = await openView(box, '#/team');
  await expect(button(page, 'Search')).toBeVisible();
  const input = page.getByRole('combobox', { name: 'Search or run a command' });
  /** Types and presses with no pause, so that the key comes before the reply. */
  async function run(text, key = 'Enter') {
    await page.keyboard.press('Control+k');
    await page.keyboard.type(text);
    await page.keyboard.press(key);
    await expect(input).toHaveCount(0);
  }
  return { page, input, run, results: rowsOf(page, 'Results') };
}

test('the palette finds as you type, stays live, and opens what is chosen', async () => {
  const { box, reflect, post, create } = createWork();
  const html = '<img src=x onerror="document.title=1">';
  await reflect(`Webhooks ${html} retry`);
  await create({ title: 'Sign the webhooks' });
  const { page, input, run, results } = await openRoom(box);

  await button(page, 'Search').click();
  await expect(page.getByRole('group', { name: 'Recent' })).toContainText('Sign the webhooks');
  await page.keyboard.type('webhoks');
  await expect(results).toContainText(['Sign the webhooks', html, 'Search all memory']);
  await expect(page.locator('mark')).toHaveText(['webhooks', 'Webhooks']);
  await page.keyboard.press('ArrowDown');
  await post('web', 'Webhooks are back');
  await expect(results).toHaveCount(4);
  await expect(results.nth(1)).toHaveAttribute('aria-selected', 'true');
  await expect(input).toHaveAttribute('aria-activedescendant', await results.nth(1).getAttribute('id'));
  await page.keyboard.press('Enter');
  await expect(region(page, 'Reflection')).toContainText(html);

  await run('webhooks back');
  await expect(region(page, 'Thread')).toContainText('Webhooks are back');
  await run('backups');
  await expect(region(page, 'Backups')).toBeInViewport();
  await run('sign web');
  await expect(page).toHaveURL(/#\/board\/api%231$/);
  await run('webhooks retry', 'Control+Enter');
  await expect(field(page, 'Search memory')).toHaveValue('webhooks retry');

  // It opens from a field, and gives the focus back.
  await field(page, 'Search memory').focus();
  for (const key of ['Escape', 'Control+k']) {
    await run('x', key);
    await expect(field(page, 'Search memory')).toBeFocused();
  }
});

test('the palette runs actions, and leaves an open form alone', async () => {
  const { box, reflect, call } = createWork();
  await reflect('one');
  const { page, input, run } = await openRoom(box);
  const pause = async () => (await call('overview.glance')).pause?.by;

  await run('baord');
  await expect(page).toHaveURL(/#\/board$/);
  await run('dark');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await run('pause');
  await expect(button(page, 'Resume')).toBeVisible();
  expect(await pause()).toBe('operator');
  await run('resume');
  await expect.poll(pause).toBeUndefined();

  for (const [typed, title] of [
    ['new refl', 'Add a reflection'],
    ['new issue', 'New issue'],
    ['shortcuts', 'Keyboard shortcuts'],
  ]) {
    await run(typed);
    const dialog = page.getByRole('dialog', { name: title });
    await expect(dialog.locator(':focus')).toHaveCount(1);
    await page.keyboard.press('Control+k');
    await expect(input).toHaveCount(0);
    await page.keyboard.press('Escape');
    await expect(dialog).toHaveCount(0);
  }
});
